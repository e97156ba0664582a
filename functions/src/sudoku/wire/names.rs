//! The words that the API, the events and the stream filters use for a match's values.

use parlor_rules::sudoku::{Game, Kind, Match, Outcome, Reason, Status};

pub fn status(status: Status) -> &'static str {
    match status {
        Status::Lobby => "lobby",
        Status::Active => "active",
        Status::Completed => "completed",
        Status::Abandoned => "abandoned",
    }
}

pub fn match_type(duel: &Match) -> &'static str {
    match duel.kind {
        Kind::Ranked => "ranked",
        _ if duel.game().is_some_and(Game::has_bot) => "ai",
        _ => "private",
    }
}

pub fn reason(reason: Reason) -> &'static str {
    match reason {
        Reason::Completion => "completion",
        Reason::Errors => "errors",
        Reason::Forfeit => "forfeit",
        Reason::Timeout => "timeout",
    }
}

pub fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Correct => "correct",
        Outcome::Wrong => "wrong",
        Outcome::Repeat => "repeat",
        Outcome::OutsideZone => "outside_zone",
        Outcome::CellFilled => "cell_filled",
        Outcome::MatchOver => "match_over",
    }
}

//! What one game shows about a player's speed.
//!
//! The moves are read, and not the result. So resigning or throwing a game teaches the bot what
//! playing on would have taught it, and no more.

use parlor_rules::Time;

use crate::rules::{Game, puzzle::Seat};

/// An unfinished game has stalled if one pause was this many times as long as the others' mean.
const STALL: f64 = 4.5;

/// A player's game against a bot.
pub(super) struct Race {
    /// Up to the last cell that they filled, or up to the end if they stalled.
    pub seconds_a_cell: f64,
    /// The share of their zone that they filled, and so how far the pace can be trusted.
    pub progress: f64,
    /// Whether that pace fills the zone before the bot's plan does.
    pub ahead: bool,
    /// The share of the race that was run: 1, unless they resigned or erred out.
    pub distance: f64,
    /// Whether they were stuck, or idling: from outside, the two look the same.
    pub stalled: bool,
}

impl Race {
    /// `None` unless the game is over and the player in `seat` filled a cell.
    pub(super) fn of(game: &Game, seat: Seat) -> Option<Self> {
        let seconds = |at: Time| (at - game.started_at).as_seconds_f64();
        let (mut filled, mut last_move, mut longest_pause) = (0, 0.0, 0.0);
        for made in game.side(seat).moves.iter().filter(|made| made.correct) {
            longest_pause = f64::max(longest_pause, seconds(made.at) - last_move);
            (filled, last_move) = (filled + 1, seconds(made.at));
        }
        if filled == 0 {
            return None;
        }
        let (blanks, end) = (game.puzzle.blanks(seat).count(), seconds(game.ending?.at));
        let bot_finish = game.plan.back().map_or(end, |last| last.after.as_seconds_f64());
        let longest_pause = longest_pause.max(end - last_move);
        let usual_pause = (end - longest_pause) / filled as f64;
        let stalled = filled < blanks && longest_pause > STALL * usual_pause;
        let elapsed = if stalled { end } else { last_move };
        let progress = filled as f64 / blanks as f64;
        Some(Self {
            seconds_a_cell: elapsed / filled as f64,
            progress,
            ahead: elapsed / progress < bot_finish,
            distance: progress.max(end / bot_finish),
            stalled,
        })
    }
}

//! When a ranked match counts, and what it is worth. Every game is rated by this one policy.

use serde::{Deserialize, Serialize};

use super::elo::{Score, apply, change};

/// Beating newcomers lifts nobody past this. From here up, a match against one moves nothing.
pub const NEWCOMER_CEILING: u32 = 1200;

/// A player is a newcomer until they have won this many rated matches. Losses do not count, since
/// anyone can make a guest who loses.
pub const WINS_OF_A_REGULAR: u32 = 5;

/// One side of a finished ranked match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// Who it is.
    pub contender: Contender,
    /// Their rating at the start.
    pub rating: u32,
    /// How it went for them.
    pub score: Score,
}

/// A person or a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contender {
    /// A person.
    Person {
        /// Whether they made a move of their own. Resigning is none.
        has_acted: bool,
        /// Their rated wins in this game before this match.
        wins: u32,
    },
    /// The game's bot.
    Bot {
        /// The highest rating at which it has been measured to play, if it has been.
        measured_to: Option<u32>,
    },
}

/// Why a match that has a result moves no rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unrated {
    /// It was flagged.
    FairPlay,
    /// A person in it never acted.
    NoPlay,
    /// The bot has not been measured to play at the person's rating.
    Bot,
    /// An operator annulled it.
    Annulled,
}

/// Whether a match against a bot counts for a player with this `rating`.
pub fn bot_counts(measured_to: Option<u32>, rating: u32) -> bool {
    measured_to.is_some_and(|ceiling| rating < ceiling)
}

/// What a match is worth to each side, before the floor.
pub fn worth([one, two]: [Side; 2]) -> Result<[i32; 2], Unrated> {
    Ok([one.worth_against(two)?, two.worth_against(one)?])
}

/// What a rating really moved by, in a match that it began at `start` and left at `after`. A
/// stored `change` may be the match's worth before the floor.
pub fn really_moved(start: u32, change: i32, after: u32) -> i32 {
    if after == apply(start, change) { after.wrapping_sub(start).cast_signed() } else { change }
}

impl Side {
    fn worth_against(self, opponent: Self) -> Result<i32, Unrated> {
        let elo = change(self.rating, opponent.rating, self.score);
        match (self.contender, opponent.contender) {
            (Contender::Bot { .. }, _) => Ok(elo),
            (Contender::Person { has_acted: false, .. }, _) => Err(Unrated::NoPlay),
            (_, Contender::Bot { measured_to }) => match measured_to {
                Some(ceiling) if bot_counts(measured_to, self.rating) => {
                    Ok(self.up_to(ceiling, elo))
                }
                _ => Err(Unrated::Bot),
            },
            _ if opponent.is_newcomer() => Ok(self.up_to(NEWCOMER_CEILING, elo)),
            _ => Ok(elo),
        }
    }

    /// A player who has nothing to gain has nothing to lose either.
    fn up_to(self, ceiling: u32, change: i32) -> i32 {
        match ceiling.saturating_sub(self.rating) {
            0 => 0,
            room => change.min(room.try_into().unwrap_or(i32::MAX)),
        }
    }

    /// A rating above the ceiling was earned against regulars, or given by an operator.
    fn is_newcomer(self) -> bool {
        self.rating <= NEWCOMER_CEILING
            && matches!(self.contender, Contender::Person { wins, .. } if wins < WINS_OF_A_REGULAR)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEWCOMER: Contender = Contender::Person { has_acted: true, wins: 4 };
    const REGULAR: Contender = Contender::Person { has_acted: true, wins: 5 };
    const ABSENT: Contender = Contender::Person { has_acted: false, wins: 50 };
    const BOT: Contender = Contender::Bot { measured_to: Some(1300) };

    fn win(winner: (Contender, u32), loser: (Contender, u32)) -> Result<[i32; 2], Unrated> {
        let side = |(contender, rating), score| Side { contender, rating, score };
        worth([side(winner, Score::Win), side(loser, Score::Loss)])
    }

    #[test]
    fn a_match_counts_only_if_every_person_has_acted() {
        assert_eq!(win((REGULAR, 1000), (REGULAR, 1000)), Ok([16, -16]));
        assert_eq!(win((REGULAR, 1000), (ABSENT, 1000)), Err(Unrated::NoPlay));
        assert_eq!(win((ABSENT, 1000), (REGULAR, 1000)), Err(Unrated::NoPlay));
        assert_eq!(win((BOT, 1000), (ABSENT, 1000)), Err(Unrated::NoPlay));
    }

    #[test]
    fn a_bot_counts_only_up_to_the_rating_that_it_was_measured_at() {
        let unmeasured = Contender::Bot { measured_to: None };

        assert_eq!(win((REGULAR, 1000), (BOT, 1000)), Ok([16, -16]));
        assert_eq!(win((REGULAR, 1295), (BOT, 1295)), Ok([5, -16]));
        assert_eq!(win((REGULAR, 1300), (BOT, 1300)), Err(Unrated::Bot));
        assert_eq!(win((BOT, 1300), (REGULAR, 1300)), Err(Unrated::Bot));
        assert_eq!(win((REGULAR, 100), (unmeasured, 100)), Err(Unrated::Bot));
    }

    #[test]
    fn beating_newcomers_lifts_nobody_past_1200() {
        let beat_one =
            |rating, _| apply(rating, win((REGULAR, rating), (NEWCOMER, 1100)).unwrap()[0]);

        assert_eq!((0..1000).fold(1000, beat_one), 1200);
    }

    #[test]
    fn a_newcomer_costs_a_strong_player_nothing_and_is_rated_as_usual() {
        assert_eq!(win((REGULAR, 1400), (NEWCOMER, 1000)), Ok([0, -3]));
        assert_eq!(win((NEWCOMER, 1000), (REGULAR, 1400)), Ok([29, 0]));
    }

    #[test]
    fn a_regular_or_a_high_rating_is_worth_plain_elo() {
        assert_eq!(win((REGULAR, 1400), (REGULAR, 1000)), Ok([3, -3]));
        assert_eq!(win((NEWCOMER, 1500), (NEWCOMER, 1700)), Ok([24, -24]));
    }

    #[test]
    fn a_loss_at_the_floor_is_only_what_there_was_to_lose() {
        assert_eq!(really_moved(105, -16, 100), -5);
        assert_eq!(really_moved(1000, -16, 984), -16);
        assert_eq!(really_moved(1000, -16, 1034), -16, "adjusted during the match");
    }
}

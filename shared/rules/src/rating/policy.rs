//! Who is in a ranked match, and the ceilings on what they give. Every game is rated by this one policy.

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};

use super::elo::{Score, apply, moved};

/// A match with a newcomer makes no points above this. It only moves those that are already there.
pub const NEWCOMER_CEILING: u32 = 1200;

/// Losses do not count, since anyone can make a guest who loses.
const WINS_OF_A_REGULAR: u32 = 5;
/// Wins alone can be handed to a guest in a minute.
const AGE_OF_A_REGULAR: TimeDelta = TimeDelta::days(3);

/// One seat of a finished ranked match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Competitor {
    /// Who it is.
    pub contender: Contender,
    /// What partners have in common.
    pub side: usize,
    /// From 1. A side has the best of its members'.
    pub place: usize,
    /// Their rating at the start, from which Elo is worked out.
    pub rating: u32,
    /// Their rating by now, which the ceilings go by. Whoever is out of a match may play others
    /// before it ends, and must not have the same room under a ceiling in each.
    pub rating_now: u32,
    /// Whether they lost by leaving, and so to every other side, whatever their own went on to do.
    pub has_deserted: bool,
    /// If not, the match can only cost them.
    pub may_gain: bool,
}

/// One side of a finished ranked match of two.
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
        /// Whether they were a [newcomer](is_newcomer) before this match.
        is_newcomer: bool,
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
    /// No two sides played: the people of all others never acted.
    NoPlay,
    /// The bot has not been measured to play at the rating of a person in it.
    Bot,
    /// An operator annulled it.
    Annulled,
}

/// Whether a player is a newcomer to a game, given their rated `wins` in it and their account's `age`.
pub fn is_newcomer(wins: u32, age: TimeDelta) -> bool {
    wins < WINS_OF_A_REGULAR || age < AGE_OF_A_REGULAR
}

/// Whether a match against a bot counts for a player with this `rating`.
pub fn bot_counts(measured_to: Option<u32>, rating: u32) -> bool {
    measured_to.is_some_and(|ceiling| rating < ceiling)
}

/// What a rating really moved by, in a match that it began at `start` and left at `after`. A
/// stored `change` may be the match's worth before the floor.
pub fn really_moved(start: u32, change: i32, after: u32) -> i32 {
    if after == apply(start, change) { moved(start, after) } else { change }
}

impl Competitor {
    /// What is left of `elo` against one `opponent`, under the newcomers' ceiling.
    ///
    /// A newcomer who is the partner of either brings the ceiling too: a guest can drag a team's mean
    /// down, or throw its match.
    pub(super) fn keeps(&self, elo: i32, opponent: &Self, is_beside_newcomer: bool) -> i32 {
        if elo >= 0 {
            return self.gain_from(elo, opponent, is_beside_newcomer);
        }
        // Losing to a newcomer for free would make points that beating them then collects.
        if (opponent.is_newcomer() || is_beside_newcomer) && self.rating_now >= NEWCOMER_CEILING {
            let gain = opponent.gain_from(-elo, self, is_beside_newcomer);
            let lifted_to = apply(opponent.rating_now, gain);
            return -excess(lifted_to, opponent.rating_now.max(NEWCOMER_CEILING));
        }
        elo
    }

    /// Above the ceiling, a newcomer gives only what they have above it.
    fn gain_from(&self, elo: i32, opponent: &Self, is_beside_newcomer: bool) -> i32 {
        let room = excess(NEWCOMER_CEILING, self.rating_now);
        if opponent.is_newcomer() {
            elo.min(room.saturating_add(excess(opponent.rating_now, NEWCOMER_CEILING)))
        } else if is_beside_newcomer {
            elo.min(room)
        } else {
            elo
        }
    }

    pub(super) fn is_newcomer(&self) -> bool {
        matches!(self.contender, Contender::Person { is_newcomer: true, .. })
    }

    pub(super) fn is_bot(&self) -> bool {
        matches!(self.contender, Contender::Bot { .. })
    }

    /// Whether it is a person who never acted.
    pub(super) fn is_absent(&self) -> bool {
        matches!(self.contender, Contender::Person { has_acted: false, .. })
    }
}

/// How far `rating` is above `level`, if at all.
pub(super) fn excess(rating: u32, level: u32) -> i32 {
    rating.saturating_sub(level).try_into().unwrap_or(i32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rating::worth;

    const NEWCOMER: Contender = Contender::Person { has_acted: true, is_newcomer: true };
    const REGULAR: Contender = Contender::Person { has_acted: true, is_newcomer: false };
    const ABSENT: Contender = Contender::Person { has_acted: false, is_newcomer: false };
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
    fn no_result_among_newcomers_makes_a_point_above_1200() {
        let above = |ratings: [u32; 2]| ratings.map(|it| excess(it, 1200)).iter().sum::<i32>();
        let ratings = || (900..1500).step_by(3);
        for before in ratings().flat_map(|one| ratings().map(move |two| [one, two])) {
            for scores in [[Score::Win, Score::Loss], [Score::Draw; 2]] {
                let side =
                    |at: usize| Side { contender: NEWCOMER, rating: before[at], score: scores[at] };
                let changes = worth([side(0), side(1)]).unwrap();

                let after = [0, 1].map(|at| apply(before[at], changes[at]));
                assert!(above(after) <= above(before), "{before:?} became {after:?}");
            }
        }
    }

    #[test]
    fn a_regular_has_five_wins_and_three_days() {
        let newcomers = [(4, 900), (500, 71), (5, 72)]
            .map(|(wins, hours)| is_newcomer(wins, TimeDelta::hours(hours)));

        assert_eq!(newcomers, [true, true, false]);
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

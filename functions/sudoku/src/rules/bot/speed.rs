//! A running estimate of a player's speed at one difficulty.

use serde::{Deserialize, Serialize};

use super::plan::SHORTEST_DELAY;
use super::race::Race;

/// At this pace the largest zone still fits in a match's hour.
const SLOWEST: f64 = 120.0;

/// The estimate never weighs more than this many games, so it keeps following the player.
const MAX_WEIGHT: f64 = 4.0;

/// A game that is this many times faster or slower than expected is not just a good or bad day.
const OUTLIER_RATIO: f64 = 1.7;

/// A quick start alone is no surprise, since the easy cells come first.
const CONVINCING_PROGRESS: f64 = 0.75;

/// After a surprisingly fast game, the estimate is this many times that game's pace.
const FAST_GAME_MARGIN: f64 = 1.15;

/// A weighted geometric mean of seconds a cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Speed {
    pub seconds_a_cell: f64,
    /// How many whole games stand behind it.
    weight: f64,
}

/// How a game compared with the estimate.
pub(super) enum Comparison {
    MuchFaster,
    AsExpected,
    MuchSlower,
}

impl Speed {
    /// Starts from the first game at a difficulty, or from `guess` if that game stalled or was cut
    /// short: two quick cells and a resignation must not leave a bot that nobody can race.
    pub(super) fn first(race: &Race, guess: f64) -> Self {
        if race.stalled || race.distance < CONVINCING_PROGRESS {
            return Self { seconds_a_cell: guess, weight: 1.0 };
        }
        Self { seconds_a_cell: pace(race), weight: race.progress }
    }

    /// Anyone can pretend to be slow, but nobody can pretend to be fast. So a much faster game is
    /// believed at once, and a much slower one only a little.
    pub(super) fn follow(&mut self, race: &Race) -> Comparison {
        let ratio = pace(race) / self.seconds_a_cell;
        if ratio < OUTLIER_RATIO.recip() && race.progress >= CONVINCING_PROGRESS {
            *self = Self { seconds_a_cell: pace(race) * FAST_GAME_MARGIN, weight: race.progress };
            return Comparison::MuchFaster;
        }
        // A player who has really slowed down fills few cells a game, and must still be followed.
        let evidence = if ratio > OUTLIER_RATIO { race.progress.max(0.5) } else { race.progress };
        let weight = self.weight + evidence;
        self.seconds_a_cell *=
            ratio.clamp(OUTLIER_RATIO.recip(), OUTLIER_RATIO).powf(evidence / weight);
        self.weight = weight.min(MAX_WEIGHT);
        if ratio > OUTLIER_RATIO { Comparison::MuchSlower } else { Comparison::AsExpected }
    }
}

fn pace(race: &Race) -> f64 {
    race.seconds_a_cell.clamp(SHORTEST_DELAY, SLOWEST)
}

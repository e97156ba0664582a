//! How a result moves a rating.

use serde::{Deserialize, Serialize};

/// Everyone's first rating.
pub const STARTING_RATING: u32 = 1000;

/// No rating falls below this.
pub const FLOOR: u32 = 100;

/// The most that one match can move a rating.
const K: f64 = 32.0;

/// How a match went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// Counts 1.
    Win,
    /// Counts ½.
    Draw,
    /// Counts 0.
    Loss,
}

/// What a match is worth to `player`, from both ratings at its start. Always within ±32.
pub fn change(player: u32, opponent: u32, score: Score) -> i32 {
    let expected = 1.0 / (1.0 + 10_f64.powf((f64::from(opponent) - f64::from(player)) / 400.0));
    let scored = match score {
        Score::Win => 1.0,
        Score::Draw => 0.5,
        Score::Loss => 0.0,
    };
    (K * (scored - expected)).round() as i32
}

/// `rating` after `change`, held at the floor.
pub fn apply(rating: u32, change: i32) -> u32 {
    rating.saturating_add_signed(change).max(FLOOR)
}

/// How far a rating moved from `before` to `after`.
pub fn moved(before: u32, after: u32) -> i32 {
    after.wrapping_sub(before).cast_signed()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upset_is_worth_more_than_an_expected_win() {
        for (player, opponent, win, loss) in [
            (1500, 1500, 16, -16),
            (1500, 1700, 24, -8),
            (1700, 1500, 8, -24),
            (1500, 2000, 30, -2),
            (2000, 1500, 2, -30),
        ] {
            assert_eq!(change(player, opponent, Score::Win), win);
            assert_eq!(change(player, opponent, Score::Loss), loss);
        }
    }

    #[test]
    fn what_one_player_gains_the_other_loses() {
        for opponent in (FLOOR..4000).chain([u32::MAX]) {
            for (mine, theirs) in [(Score::Win, Score::Loss), (Score::Draw, Score::Draw)] {
                let gain = change(1500, opponent, mine);
                assert_eq!(gain, -change(opponent, 1500, theirs));
                assert!(gain.abs() <= 32);
            }
        }
    }

    #[test]
    fn a_rating_stops_at_the_floor() {
        assert_eq!(apply(110, -16), FLOOR);
        assert_eq!(apply(0, -32), FLOOR);
    }
}

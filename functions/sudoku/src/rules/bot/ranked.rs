//! The bot that the queue supplies. Its rating alone sets its pace, so a rating can be earned
//! against it but not farmed.

use parlor_rules::{Difficulty, bots};
use rand::Rng;

use super::{
    Bot, Personality,
    plan::{Style, USUAL_ERROR_PROBABILITY},
};
use crate::rules::puzzle::{Puzzle, Seat};

/// A bot for `seat`, rated within 50 of `player_rating`.
pub fn ranked(
    player_rating: u32,
    puzzle: &Puzzle,
    difficulty: Difficulty,
    seat: Seat,
    rng: &mut impl Rng,
) -> Bot {
    ranked_at(bots::rating_near(player_rating, rng), puzzle, difficulty, seat, rng)
}

/// A bot for `seat` with exactly `rating`, as for a rematch.
pub fn ranked_at(
    rating: u32,
    puzzle: &Puzzle,
    difficulty: Difficulty,
    seat: Seat,
    rng: &mut impl Rng,
) -> Bot {
    let style = Style {
        seconds_a_cell: seconds_a_cell(rating, difficulty),
        error_probability: USUAL_ERROR_PROBABILITY,
        personality: Personality::Balanced,
    };
    Bot { name: bots::name(rng), rating, plan: style.plan(puzzle, seat, rng) }
}

/// The average pace of a bot with `rating`: five times as fast for every 1,000 points.
pub(super) fn seconds_a_cell(rating: u32, difficulty: Difficulty) -> f64 {
    let on_medium = 15.0 * 5_f64.powf((1000.0 - f64::from(rating)) / 1000.0);
    (on_medium * slowness(difficulty)).clamp(1.5, 45.0)
}

/// How long a cell takes at `difficulty`, beside one on medium.
pub(super) fn slowness(difficulty: Difficulty) -> f64 {
    match difficulty {
        Difficulty::Easy => 0.7,
        Difficulty::Medium => 1.0,
        Difficulty::Hard => 1.4,
        Difficulty::Expert => 1.8,
    }
}

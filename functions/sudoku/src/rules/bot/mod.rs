//! Opponents that the server plays. A bot's whole game is planned when its match starts.
//!
//! ```
//! use parlor_rules::Difficulty;
//! use parlor_sudoku::rules::puzzle::{Puzzle, Seat};
//! use parlor_sudoku::rules::bot;
//! use rand::{SeedableRng, rngs::StdRng};
//!
//! let mut rng = StdRng::seed_from_u64(1);
//! let puzzle = Puzzle::generate(Difficulty::Medium, &mut rng);
//! let bot = bot::ranked(1200, &puzzle, Difficulty::Medium, Seat::Two, &mut rng);
//!
//! assert!(bot.rating.abs_diff(1200) <= 50);
//! assert!(bot.plan.iter().all(|next| Seat::Two.owns(next.cell)));
//! ```

mod personality;
mod plan;
mod profile;
mod race;
mod ranked;
mod speed;
#[cfg(test)]
mod tests;

pub use personality::Personality;
pub use profile::Profile;
pub use ranked::{ranked, ranked_at};

use super::PlannedMove;

/// An opponent for one match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bot {
    /// An ordinary first and last name, of at most 20 bytes.
    pub name: String,
    pub rating: u32,
    /// A right move for each blank of its zone, and at most two wrong ones, soonest first.
    pub plan: Vec<PlannedMove>,
}

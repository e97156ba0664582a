//! Sudoku Duo: two players race to fill their own halves of one board.
//!
//! ```
//! use parlor_rules::puzzle::{Difficulty, Puzzle, Seat};
//! use parlor_rules::sudoku::{Kind, Match, Outcome, Player, Status};
//! use parlor_rules::{PlayerId, Time};
//! use rand::{SeedableRng, rngs::StdRng};
//!
//! let now = Time::UNIX_EPOCH;
//! let puzzle = Puzzle::generate(Difficulty::Easy, &mut StdRng::seed_from_u64(1));
//! let players = ["ann", "bo"].map(|name| Player::human(PlayerId::new(name), name, 1000));
//! let mut duel = Match::start(Kind::Ranked, Difficulty::Easy, puzzle.clone(), players, now);
//!
//! for cell in puzzle.blanks(Seat::One) {
//!     let digit = puzzle.solution().get(cell).unwrap();
//!     assert_eq!(duel.play(Seat::One, cell, digit, now), Ok(Outcome::Correct));
//! }
//! assert_eq!(duel.status(), Status::Completed);
//! assert_eq!(duel.worth(Seat::One), 16);
//! ```

pub mod bot;
mod commands;
mod contest;
pub mod elo;
mod ending;
mod game;
mod moves;
mod player;
pub mod queue;
mod tier;
mod timeline;

pub use commands::MatchError;
pub use contest::{BOTS_UNRATED_FROM, Kind, Match, Stage, Status};
pub use ending::{Duty, Ending, Rating, Reason, Rematch, Settlement, Verdict};
pub use game::{Claim, FATAL_ERROR, Game, Side};
pub use moves::{Move, Outcome, PlannedMove};
pub use player::Player;
pub use tier::Tier;
pub use timeline::{CLAIM_GRACE, FIRST_MOVE_LIMIT, IDLE_AFTER, LOBBY_LIFE, TIME_LIMIT};

#[cfg(test)]
mod tests;

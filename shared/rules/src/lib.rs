//! Every rule of Parlor's games, as plain values.
//!
//! Nothing here is async, stores anything, reads a clock or owns a source of randomness: the
//! caller passes the time and the generator in. A refused command leaves its value as it was.

#![warn(missing_docs)]

mod bots;
mod difficulty;
mod long_turn;
pub mod memory;
pub mod money;
pub mod play;
mod player;
pub mod puzzle;
pub mod queue;
pub mod rating;
pub mod squares;
pub mod sudoku;
#[cfg(test)]
mod tests;

pub use difficulty::Difficulty;
pub use player::PlayerId;

/// An instant. Parlor's clocks count whole milliseconds.
pub type Time = chrono::DateTime<chrono::Utc>;

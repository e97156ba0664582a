//! The [`play::Game`] trait and its engine, and the rules that games share: ratings, pairing and money.
//!
//! Nothing here is async, stores anything, reads a clock or owns a source of randomness: the
//! caller passes the time and the generator in. A refused command leaves its value as it was.

#![warn(missing_docs)]

pub mod bots;
mod difficulty;
pub mod long_turn;
pub mod money;
pub mod play;
mod player;
pub mod queue;
pub mod rating;
#[cfg(test)]
mod tests;

pub use difficulty::Difficulty;
pub use player::PlayerId;

/// An instant. Parlor's clocks count whole milliseconds.
pub type Time = chrono::DateTime<chrono::Utc>;

//! Memory Flip: a couple takes turns at finding pairs among sixteen face-down cards.
//!
//! A [`Puzzle`] changes through [`Puzzle::play`], [`Puzzle::turn_over`] and [`Puzzle::advance`].
//! Its deck has no accessor: a face leaves it only inside a [`Card`] that may be shown.
//!
//! ```
//! use chrono::TimeDelta;
//! use parlor_memory::rules::{Deck, MoveError, Options, Puzzle, PuzzleId, Seat};
//! use parlor_rules::{PlayerId, Time};
//!
//! let now: Time = "2026-02-14T09:00:00Z".parse()?;
//! let couple = [PlayerId::new("ana"), PlayerId::new("ben")];
//! let deck = Deck::shuffled(&mut rand::rng());
//! let mut puzzle = Puzzle::deal(PuzzleId::on(now), couple, deck, Options::default(), now);
//!
//! puzzle.play(Seat::First, ["card_0", "card_9"], None, now)?;
//! assert_eq!(puzzle.current(), Some(Seat::Second));
//!
//! let late = puzzle.play(Seat::Second, ["card_1", "card_2"], None, now + TimeDelta::hours(5));
//! assert!(matches!(late, Err(MoveError::TurnExpired(_))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod allowance;
mod commands;
mod deck;
mod id;
mod moves;
mod options;
mod puzzle;
mod seat;
#[cfg(test)]
mod tests;
mod timeline;
mod turn;
mod turn_order;

pub use allowance::Allowance;
pub use commands::MoveError;
pub use deck::{CARDS, Card, Deck, Face, PAIRS, Position};
pub use id::{BadPuzzleId, PuzzleId};
pub use moves::Move;
pub use options::{Options, WhenBothOut};
pub use puzzle::{EndReason, Ending, Puzzle};
pub use seat::Seat;
pub use turn::{Lapse, Reminder, Turn};

//! Games that are written as anyone's would be, on the public API of [`parlor_rules::play`] alone.

#![warn(missing_docs)]

// So that the tests' simple rules name the games as the benchmark, which shares them, does.
#[cfg(test)]
extern crate self as parlor_games;

pub mod four_in_a_row;
pub mod goofspiel;
pub mod spades;
#[cfg(test)]
mod tests;

pub use four_in_a_row::FourInARow;
pub use goofspiel::Goofspiel;
pub use spades::Spades;

/// Has the tests compile and run the guide's code.
#[cfg(doctest)]
#[doc = include_str!("../../docs/your-game.md")]
struct Guide;

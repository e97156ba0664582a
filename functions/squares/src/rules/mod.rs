//! Squares: a pool of a hundred squares on a football game, paid on the last digits of its scores.
//!
//! A [`Game`] turns score reports into one *official* score a period. A [`Board`] sells squares,
//! draws its numbers and pays on those scores. Every cent that enters or leaves a board is a
//! [`Posting`], which the caller posts to the player's wallet in the write that saves the board.
//!
//! ```
//! use chrono::TimeDelta;
//! use parlor_rules::money::{Cents, Period};
//! use parlor_squares::rules::*;
//! use parlor_rules::{PlayerId, Time};
//! use rand::{SeedableRng, rngs::StdRng};
//!
//! let now = Time::UNIX_EPOCH;
//! let mut game = Game::new(now + TimeDelta::hours(1), now);
//! let terms = Terms::new(Offer { price: Cents::new(100), ..Offer::default() })?;
//! let mut board = Board::open(terms, &game, now, &mut StdRng::seed_from_u64(1))?;
//!
//! let buyer = Buyer { id: PlayerId::new("ada"), is_guest: false, balance: Cents::new(10_000) };
//! board.enter(&buyer, &Selection::new(0..100)?, &game, now)?;
//!
//! let score = LineScore::new(&[7, 10, 0, 7], &[3, 0, 7, 7])?;
//! game.report(&Report::new(GameStatus::Final, None, Some(score), None)?, Source::Operator, now)?;
//! game.advance(now + HOLD);
//! board.settle(&game, now + HOLD)?;
//!
//! assert_eq!(board.status(), BoardStatus::Closed);
//! assert_eq!(board.payout(Period::Final).unwrap().coordinate.to_string(), "74");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod amendments;
mod board;
mod draw;
mod entry;
mod game;
mod grid;
mod payout;
pub(crate) mod pool;
mod refund;
mod report;
mod report_error;
mod score;
mod terms;
#[cfg(test)]
mod tests;

pub use amendments::{Amendments, Correction, Debt, Posting, Void};
pub use board::{AlreadyClosed, Board, BoardStatus, Corrupt, REFUNDS_A_STEP, Settled, VoidError};
pub use draw::{Draw, Numbers, Seed};
pub use entry::{Buyer, Entered, Entry, EntryError};
pub use game::{CANCEL_AFTER, Game, GameCancelled, HOLD};
pub use grid::{Coordinate, SQUARES, Selection, SelectionError, SquareIndex};
pub use payout::{Payout, Prize};
pub use refund::RefundReason;
pub use report::{GameStatus, Report, Source};
pub use report_error::ReportError;
pub use score::{LineScore, Score};
pub use terms::{Offer, Terms, TermsError};

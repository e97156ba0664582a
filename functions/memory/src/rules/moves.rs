//! The log of moves.

use chrono::serde::ts_milliseconds;
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

use super::{Face, Position, Seat};

/// A move and its outcome, as logged. It holds a face only if it found a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    /// The turn that it was made in.
    pub turn_number: u32,
    pub seat: Seat,
    /// The two cards, in the order given.
    pub cards: [Position; 2],
    /// The pair that it found.
    pub pair: Option<Face>,
    /// The flips that it left the mover.
    pub flips_left: u8,
    /// The flips that the partner had then.
    pub partner_flips_left: u8,
    /// Whose turn came next; nobody's if it ended the puzzle.
    pub next: Option<Seat>,
    #[serde(with = "ts_milliseconds")]
    pub at: Time,
}

impl Move {
    /// Whether the turn went to the other player.
    pub(crate) fn turn_advanced(&self) -> bool {
        self.next == Some(self.seat.partner())
    }
}

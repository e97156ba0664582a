//! Moves: planned, made, and what became of them.

use chrono::TimeDelta;
use parlor_rules::Time;
use strum::{IntoStaticStr, VariantArray};

use crate::rules::puzzle::{Cell, Digit};

/// A digit that a player tried in a blank cell of their zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// When it reached the server.
    pub at: Time,
    pub cell: Cell,
    pub digit: Digit,
    /// Whether it stayed.
    pub correct: bool,
}

/// A move that a bot will make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlannedMove {
    /// How long after the start of the match.
    pub after: TimeDelta,
    pub cell: Cell,
    pub digit: Digit,
}

/// What became of a move. Only `Correct` and `Wrong` change the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    /// The digit stays for good.
    Correct,
    /// The cell stays blank, and the player has one more error.
    Wrong,
    /// The player has made this very move before.
    Repeat,
    /// The cell is not in the player's zone.
    OutsideZone,
    /// The cell was given, or has been solved.
    CellFilled,
    /// The match had ended.
    MatchOver,
}

impl Outcome {
    /// The name that the API uses.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

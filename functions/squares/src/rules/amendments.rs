//! What an operator has put right on a board: entries that were voided, and payouts that were corrected.

use parlor_rules::{
    PlayerId, Time,
    money::{Cents, MovementKind},
};
use serde::{Deserialize, Serialize};

use super::{Entry, Payout};

/// A board's amendments. Most boards have none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amendments {
    /// Oldest first.
    pub(crate) voids: Vec<Void>,
    /// Oldest first.
    pub(crate) corrections: Vec<Correction>,
    /// The postings that do not follow from the board's entries, payouts and refunds, by their
    /// places among all its postings, rising.
    pub(super) postings: Vec<(usize, Posting)>,
}

impl Amendments {
    pub fn is_empty(&self) -> bool {
        self.voids.is_empty() && self.corrections.is_empty()
    }
}

/// One line of a player's ledger.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Posting {
    pub player: PlayerId,
    pub kind: MovementKind,
    /// The change to their balance, never 0.
    pub change: i64,
    pub at: Time,
}

/// Entries of one player that were taken off a board together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Void {
    pub player: PlayerId,
    /// Each with its [number](super::Board::numbered_entries).
    pub entries: Vec<(usize, Entry)>,
    /// Their fees, which went back.
    pub refund: Cents,
    pub at: Time,
}

/// A paid period, moved to the squares that another score wins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Correction {
    /// Which of its game's resolutions made it.
    pub resolution: u32,
    /// The right squares, each with as much of its prize as its owner has had.
    pub payout: Payout,
    /// The right owners who had had less than their prizes.
    pub underpaid: Vec<Debt>,
    /// The former winners who had had more than theirs.
    pub overpaid: Vec<Debt>,
    /// Whether all that will be taken back has been.
    pub finished: bool,
}

/// Money that is owed to a player, or by one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Debt {
    pub player: PlayerId,
    /// How much in all.
    pub amount: Cents,
    /// How much of it has moved.
    pub moved: Cents,
}

impl Debt {
    /// The part that has not moved.
    pub(crate) fn rest(&self) -> Cents {
        self.amount.less(self.moved)
    }
}

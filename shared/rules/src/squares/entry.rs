//! Buying squares.

use chrono::serde::ts_milliseconds;
use serde::{Deserialize, Serialize};

use super::{
    Board, BoardStatus, Cents, Game, GameStatus, RefundReason, SQUARES, Selection, SquareIndex,
    WalletError,
};
use crate::{PlayerId, Time};

/// Who wants squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Buyer {
    /// Their uid.
    pub id: PlayerId,
    /// Whether they have no account but a guest's.
    pub is_guest: bool,
    /// What they can spend.
    pub balance: Cents,
}

/// One purchase.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Who made it.
    pub player: PlayerId,
    /// What they bought.
    pub selection: Selection,
    /// When.
    #[serde(with = "ts_milliseconds")]
    pub at: Time,
}

/// How an entry went through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entered {
    /// The squares have just been sold.
    Now,
    /// The buyer had them all already, so nothing changed.
    Already,
}

/// Why an entry is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum EntryError {
    #[error("the board is full")]
    Full,
    #[error("the game has started")]
    GameStarted,
    #[error("the game is cancelled")]
    GameCancelled,
    #[error("the board is cancelled")]
    BoardCancelled,
    #[error("this free board is not open to guests; link an account to enter")]
    GuestsNotAllowed,
    #[error("a free board allows one square a player")]
    FreeBoardLimit,
    #[error("these squares are taken: {}", list(.0))]
    Taken(Vec<SquareIndex>),
    #[error(transparent)]
    Wallet(#[from] WalletError),
}

fn list(squares: &[SquareIndex]) -> String {
    squares.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

impl EntryError {
    pub(super) fn require_upcoming(game: &Game, now: Time) -> Result<(), Self> {
        match game.status() {
            GameStatus::Cancelled => Err(Self::GameCancelled),
            _ if game.has_started(now) => Err(Self::GameStarted),
            _ => Ok(()),
        }
    }
}

impl Board {
    /// Sells all of `selection` to `buyer`, or none of it. The fee is the board's newest movement.
    pub fn enter(
        &mut self,
        buyer: &Buyer,
        selection: &Selection,
        game: &Game,
        now: Time,
    ) -> Result<Entered, EntryError> {
        let squares = selection.squares();
        if squares.iter().all(|&square| self.owner(square) == Some(&buyer.id)) {
            return Ok(Entered::Already);
        }
        EntryError::require_upcoming(game, now)?;
        self.require_open()?;
        self.require_eligible(buyer, squares)?;
        self.require_unsold(squares)?;
        let fee = self.fee(selection);
        if buyer.balance < fee {
            return Err(WalletError::Insufficient { needed: fee, balance: buyer.balance }.into());
        }

        self.held = self.held.plus(fee);
        self.entries.push(Entry {
            player: buyer.id.clone(),
            selection: selection.clone(),
            at: now,
        });
        if self.sold().count() == SQUARES {
            self.status = BoardStatus::SoldOut;
            self.check_at = now;
        }
        Ok(Entered::Now)
    }

    /// What `selection` costs here.
    pub fn fee(&self, selection: &Selection) -> Cents {
        self.terms.offer().price.times(selection.squares().len())
    }

    fn require_open(&self) -> Result<(), EntryError> {
        match self.refund_reason() {
            Some(RefundReason::NotSoldOut) => Err(EntryError::GameStarted),
            Some(_) => Err(EntryError::BoardCancelled),
            None if self.status == BoardStatus::Open => Ok(()),
            None => Err(EntryError::Full),
        }
    }

    fn require_eligible(&self, buyer: &Buyer, squares: &[SquareIndex]) -> Result<(), EntryError> {
        if !self.terms.is_free() {
            Ok(())
        } else if buyer.is_guest && !self.terms.offer().guests_allowed {
            Err(EntryError::GuestsNotAllowed)
        } else if squares.len() > 1 || self.entries.iter().any(|entry| entry.player == buyer.id) {
            Err(EntryError::FreeBoardLimit)
        } else {
            Ok(())
        }
    }

    fn require_unsold(&self, squares: &[SquareIndex]) -> Result<(), EntryError> {
        let taken: Vec<_> = squares.iter().copied().filter(|&s| self.owner(s).is_some()).collect();
        if taken.is_empty() { Ok(()) } else { Err(EntryError::Taken(taken)) }
    }
}

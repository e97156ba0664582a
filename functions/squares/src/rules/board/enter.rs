//! Buying squares.

use parlor_rules::{
    Time,
    money::{Cents, WalletError},
};

use super::{Board, BoardStatus};
use crate::rules::{
    Buyer, Entered, Entry, EntryError, Game, RefundReason, SQUARES, Selection, SquareIndex,
};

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
    pub(crate) fn fee(&self, selection: &Selection) -> Cents {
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

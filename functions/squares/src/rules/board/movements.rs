//! Reading a board's movements from its entries, payouts and refunds.

use parlor_rules::{
    PlayerId, Time,
    money::{Cents, MovementKind},
};

use super::Board;
use crate::rules::Posting;

impl Board {
    /// Every change that it has made to a balance. The list only ever grows at its end, so a
    /// posting's place in it names it for good, and what a command added lies past the earlier length.
    pub(crate) fn postings(&self) -> Vec<Posting> {
        let mut postings = self.movements();
        for (place, posting) in &self.amendments.postings {
            postings.insert(postings.len().min(*place), posting.clone());
        }
        postings
    }

    /// Adds the posting of an amendment, unless it is for nothing.
    pub(super) fn post(&mut self, player: &PlayerId, kind: MovementKind, change: i64, at: Time) {
        if change != 0 {
            let posting = Posting { player: player.clone(), kind, change, at };
            self.amendments.postings.push((self.postings().len(), posting));
        }
    }

    /// Its entries' fees, its payouts and its refunds. Unless the board has amendments, these are
    /// all its [postings](Self::postings), in the same order.
    pub fn movements(&self) -> Vec<Posting> {
        let mut movements = Vec::new();
        let mut add = |(player, amount): (&PlayerId, Cents), kind, at| {
            let change =
                if kind == MovementKind::EntryFee { -amount.signed() } else { amount.signed() };
            if change != 0 {
                movements.push(Posting { player: player.clone(), kind, change, at });
            }
        };
        for entry in &self.entries {
            add((&entry.player, self.fee(&entry.selection)), MovementKind::EntryFee, entry.at);
        }
        for payout in &self.payouts {
            for credit in payout.credits() {
                add(credit, MovementKind::Winnings(payout.period), payout.at);
            }
        }
        for (refund, at) in self.refunds_made() {
            add(refund, MovementKind::Refund, at);
        }
        movements
    }

    /// The prize money that the operator has put in, which is all that a free board has paid.
    pub(crate) fn sponsored(&self) -> Cents {
        let prizes = self.payouts.iter().flat_map(|payout| &payout.prizes);
        prizes.filter(|_| self.terms.is_free()).map(|prize| prize.amount).sum()
    }
}

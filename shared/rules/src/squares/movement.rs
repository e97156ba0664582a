//! The money that has passed between a board and its players.

use serde::{Deserialize, Serialize};

use super::{Board, Cents, Period};
use crate::{PlayerId, Time};

/// Why money moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MovementKind {
    /// From the player, for squares.
    EntryFee,
    /// To the player, for a period.
    Winnings(Period),
    /// Back to the player.
    Refund,
}

/// One transfer, which is one line of the player's ledger. It is never for nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Movement {
    /// Whose wallet.
    pub player: PlayerId,
    /// Why.
    pub kind: MovementKind,
    /// How much.
    pub amount: Cents,
    /// When.
    pub at: Time,
}

impl Movement {
    /// The change to the player's balance.
    pub fn change(&self) -> i64 {
        match self.kind {
            MovementKind::EntryFee => -self.amount.signed(),
            MovementKind::Winnings(_) | MovementKind::Refund => self.amount.signed(),
        }
    }
}

impl Board {
    /// Every movement so far. The list only ever grows at its end, so a movement's place in it
    /// names it for good, and what a command added is what lies past the earlier length.
    pub fn movements(&self) -> Vec<Movement> {
        let mut movements = Vec::new();
        let mut add = |(player, amount): (&PlayerId, Cents), kind, at| {
            if !amount.is_zero() {
                movements.push(Movement { player: player.clone(), kind, amount, at });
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
    pub fn sponsored(&self) -> Cents {
        let prizes = self.payouts.iter().flat_map(|payout| &payout.prizes);
        prizes.filter(|_| self.terms.is_free()).map(|prize| prize.amount).sum()
    }
}

/// Sums amounts by player, in order of first appearance, and leaves out those who get nothing.
pub(super) fn by_player<'a>(
    amounts: impl Iterator<Item = (&'a PlayerId, Cents)>,
) -> Vec<(&'a PlayerId, Cents)> {
    let mut sums: Vec<(&PlayerId, Cents)> = Vec::new();
    for (player, amount) in amounts.filter(|(_, amount)| !amount.is_zero()) {
        match sums.iter_mut().find(|(known, _)| *known == player) {
            Some((_, sum)) => *sum = sum.plus(amount),
            None => sums.push((player, amount)),
        }
    }
    sums
}

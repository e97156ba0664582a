//! The money that has passed between a board and its players.

use parlor_rules::{
    PlayerId, Time,
    money::{Cents, MovementKind},
};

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

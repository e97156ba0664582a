//! What a period paid.

use chrono::serde::ts_milliseconds;
use parlor_rules::{
    PlayerId, Time,
    money::{Cents, Period},
};
use serde::{Deserialize, Serialize};

use super::{Coordinate, SquareIndex};

/// What one square won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prize {
    pub square: SquareIndex,
    pub coordinate: Coordinate,
    pub player: PlayerId,
    /// Its part of the period's prize.
    pub amount: Cents,
}

/// A paid period. Being on the board is the mark that keeps it from being paid again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payout {
    pub period: Period,
    /// The last digits of its score.
    pub coordinate: Coordinate,
    /// The straight square, then the reversed one if that wins too.
    pub prizes: Vec<Prize>,
    #[serde(with = "ts_milliseconds")]
    pub at: Time,
}

impl Payout {
    /// The prizes summed by player.
    pub(crate) fn credits(&self) -> Vec<(&PlayerId, Cents)> {
        by_player(self.prizes.iter().map(|prize| (&prize.player, prize.amount)))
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

//! What a period paid.

use chrono::serde::ts_milliseconds;
use parlor_rules::{
    PlayerId, Time,
    money::{Cents, Period},
};
use serde::{Deserialize, Serialize};

use super::{Coordinate, SquareIndex, movement::by_player};

/// What one square won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prize {
    /// The square.
    pub square: SquareIndex,
    /// Its digits.
    pub coordinate: Coordinate,
    /// Its owner.
    pub player: PlayerId,
    /// Its part of the period's prize.
    pub amount: Cents,
}

/// A paid period. Being on the board is the mark that keeps it from being paid again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payout {
    /// Which one.
    pub period: Period,
    /// The last digits of its score.
    pub coordinate: Coordinate,
    /// The straight square, then the reversed one if that wins too.
    pub prizes: Vec<Prize>,
    /// When it was paid.
    #[serde(with = "ts_milliseconds")]
    pub at: Time,
}

impl Payout {
    /// The prizes summed by player.
    pub fn credits(&self) -> Vec<(&PlayerId, Cents)> {
        by_player(self.prizes.iter().map(|prize| (&prize.player, prize.amount)))
    }
}

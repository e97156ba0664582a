//! What the players are shown.

use parlor_rules::play::Seat;
use serde::{Deserialize, Serialize};

pub(super) const CARDS: std::ops::RangeInclusive<u8> = 1..=13;

/// A round whose bids have been shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// What was bid for.
    pub prize: u8,
    /// By seat.
    pub bids: Vec<u8>,
    /// Nobody, after a tie for highest.
    pub winner: Option<Seat>,
}

/// The table, as one viewer sees it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    /// What is being bid for, until the end.
    pub prize: Option<u8>,
    /// By seat. A sealed bid stays in its hand until it is shown.
    pub hands: Vec<Vec<u8>>,
    /// By seat.
    pub points: Vec<u8>,
    /// The viewer's own sealed bid.
    pub your_bid: Option<u8>,
    /// From the first.
    pub rounds: Vec<Round>,
}

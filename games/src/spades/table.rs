//! What the players choose, send and are shown.

#![expect(missing_docs, reason = "most fields need none")]

use parlor_rules::play::{JsonSchema, Seat, schemars};
use serde::{Deserialize, Serialize};

use super::Card;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The first team to reach this wins, and one that falls to -200 loses.
    #[schemars(title = "Points to win", range(min = 50, max = 1000), extend("default" = 500))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<i32>,
    /// Play exactly this many, in place of points to win. The higher score wins.
    #[schemars(title = "Hands", range(min = 1, max = 100))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hands: Option<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { target: Some(500), hands: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Move {
    /// From 1 to 13 tricks, or 0 for nil.
    Bid(u8),
    Card(Card),
}

/// The table, as one viewer sees it. Lists of four are by seat, and of two by team.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    pub hand: Vec<Card>,
    pub hand_sizes: [u32; 4],
    pub hand_number: usize,
    pub dealer: Seat,
    pub turn: Seat,
    pub bids: [Option<u8>; 4],
    pub tricks: [u8; 4],
    pub trick: Vec<Play>,
    pub last_trick: Option<Trick>,
    /// Every card that has been played in this hand.
    pub played: Vec<Card>,
    pub spades_broken: bool,
    pub scores: [i32; 2],
    pub bags: [u8; 2],
    pub last_hand: Option<Tally>,
    pub target: Option<i32>,
    pub hands: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Play {
    pub seat: Seat,
    pub card: Card,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Trick {
    pub cards: Vec<Play>,
    pub winner: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tally {
    pub bids: [u8; 4],
    pub tricks: [u8; 4],
    pub points: [i32; 2],
}

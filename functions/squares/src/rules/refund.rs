//! Why a board is refunded, and how far that has got.

use chrono::serde::ts_milliseconds;
use parlor_rules::{Time, money::Cents};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// Why a board was frozen.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum RefundReason {
    /// Squares were left at kick-off.
    NotSoldOut,
    BoardCancelled,
    GameCancelled,
}

impl RefundReason {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How far the refunds have got. Who is owed what follows from the squares and `total`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Refunds {
    pub reason: RefundReason,
    pub total: Cents,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Step {
    pub owners: u8,
    #[serde(with = "ts_milliseconds")]
    pub at: Time,
}

//! What a ledger line says of money that a game moved.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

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

/// A moment of the game that pays.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "snake_case")]
pub enum Period {
    /// The end of the first quarter.
    Q1,
    /// Half-time.
    Q2,
    /// The end of the third quarter.
    Q3,
    /// The end of the game, after any overtime.
    Final,
}

impl Period {
    /// The four periods, in order.
    pub const ALL: [Self; 4] = [Self::Q1, Self::Q2, Self::Q3, Self::Final];

    /// `q1`, `q2`, `q3` or `final`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

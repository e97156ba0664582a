//! A period of a game, as a ledger line and a board name it.

use parlor_rules::money::Period;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What a prize is paid for: the score after a quarter, or at the end.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum PeriodName {
    Q1,
    Q2,
    Q3,
    Final,
}

impl From<Period> for PeriodName {
    fn from(period: Period) -> Self {
        match period {
            Period::Q1 => Self::Q1,
            Period::Q2 => Self::Q2,
            Period::Q3 => Self::Q3,
            Period::Final => Self::Final,
        }
    }
}

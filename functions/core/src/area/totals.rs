//! The sum over all wallets and boards.

use std::num::Wrapping;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::finding::Finding;

/// A running total. Wrapping keeps an equation exact in any order of adding, and a damaged amount
/// from ending the audit.
pub type Sum = Wrapping<i64>;

/// Adjustments and sponsored prizes must equal balances, holdings, rake and what was moving.
#[derive(Clone, Copy, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = AuditTotals)]
pub struct Totals {
    /// What the operator has put into wallets, less what they have taken out.
    #[schema(value_type = i64)]
    pub(crate) adjustments_cents: Sum,
    /// What free boards have paid, and what corrections have paid and not taken back.
    #[schema(value_type = i64)]
    pub sponsored_cents: Sum,
    #[schema(value_type = i64)]
    pub(crate) balances_cents: Sum,
    /// What boards hold.
    #[schema(value_type = i64)]
    pub held_cents: Sum,
    #[schema(value_type = i64)]
    pub rake_cents: Sum,
    /// What went from boards to wallets, less what went the other way, between the reading of the
    /// one and of the other. It is 0 when nobody plays.
    #[schema(value_type = i64)]
    pub moving_cents: Sum,
}

impl Totals {
    pub(crate) fn imbalance(&self) -> Option<Finding> {
        let came_in = self.adjustments_cents + self.sponsored_cents;
        let found = self.balances_cents + self.held_cents + self.rake_cents + self.moving_cents;
        let problem =
            format!("{came_in} cents came in, but wallets, boards and rake have {found}.");
        (came_in != found).then(|| Finding::new("total", problem))
    }
}

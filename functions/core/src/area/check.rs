//! An area's part in the audit.
//!
//! No snapshot of the tables exists, so a check reads one item and then only facts that the item says
//! were already committed and never change: ledger lines, a board's movements, rated matches.
//! Whatever happens meanwhile cannot make it fail.

use std::collections::BTreeMap;

use futures::future::BoxFuture;
use parlor_platform::{
    Context, Result,
    store::{Record, Row, Table, forged_cursor},
};
use parlor_rules::Time;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{finding::Finding, totals::Totals};

/// A check of the items of one table.
#[derive(Clone, Copy)]
pub struct Check {
    /// The table that is scanned for it. Checks of one table share a scan.
    pub table: Table,
    /// How many items a step takes for each unit of the operator's `limit`.
    pub items_per_unit: u16,
    /// Its fields in the answer's `checked`.
    pub counts: &'static [&'static str],
    /// Checks a page of the scan. While it has work [left over](Step::leave), it is called again
    /// with no rows.
    pub run: for<'a> fn(&'a Context, &'a [Row], &'a mut Step) -> BoxFuture<'a, Result<()>>,
}

/// One request of the audit. But for its findings, it travels in the cursor, so the audit stores nothing.
#[derive(Default, Serialize, Deserialize)]
pub struct Step {
    /// Money that moved from this time on may be seen at one of its two ends only.
    pub recent_from: Time,
    pub totals: Totals,
    pub(crate) checked: BTreeMap<String, u64>,
    /// The most items that the running check should read beyond its rows.
    #[serde(skip)]
    pub size: u16,
    #[serde(skip)]
    pub(crate) left_over: Option<Value>,
    #[serde(skip)]
    pub findings: Vec<Finding>,
}

impl Step {
    /// The `T`s among `rows`. One that cannot be read is a finding.
    pub fn open<T: Record>(&mut self, rows: &[Row]) -> Vec<T> {
        let open = |row: &Row| {
            row.open().unwrap_or_else(|error| {
                let key = row.key();
                let subject = format!("item {} {}", key.pk, key.sk);
                self.report(Finding::new(subject, format!("It cannot be read. {error}")));
                None
            })
        };
        rows.iter().filter_map(open).collect()
    }

    /// Tells the operator of a mismatch.
    pub fn report(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    /// Adds to one of the check's [`Check::counts`].
    pub fn count(&mut self, name: &str, more: usize) {
        // It came in with the cursor, and so could be anything.
        let count = self.checked.entry(name.to_owned()).or_default();
        *count = count.saturating_add(more as u64);
    }

    /// Leaves the work that did not fit this step for the next.
    pub fn leave<T: Serialize>(&mut self, work: &[T]) {
        self.left_over = (!work.is_empty()).then(|| json!(work));
    }

    /// What the step before left.
    pub fn take_left_over<T: DeserializeOwned>(&mut self) -> Result<Vec<T>> {
        self.left_over
            .take()
            .map_or(Ok(Vec::new()), serde_json::from_value)
            .map_err(|_| forged_cursor())
    }
}

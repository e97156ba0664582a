//! All that one page hands to the next. It travels in the cursor, so the audit stores nothing.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use chrono::TimeDelta;
use parlor_platform::{Error, Result};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{totals::Totals, wallets::Tally};

/// Longer than any function runs, so whatever is stamped earlier than this has landed.
const LONGEST_COMMIT: TimeDelta = TimeDelta::minutes(2);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Part {
    Wallets,
    Boards,
    Ratings,
    Done,
}

/// Counts of what has been checked.
#[derive(Clone, Copy, Default, Serialize, Deserialize, ToSchema)]
#[schema(as = AuditChecked)]
pub struct Checked {
    pub(super) wallets: u64,
    /// Ledger lines.
    pub(super) lines: u64,
    pub(super) boards: u64,
    pub(super) ratings: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Progress {
    pub part: Part,
    /// How far the scan of this part's table has got.
    pub scan: Option<String>,
    /// The wallets whose ledgers are too long for one page.
    pub unfinished: Vec<Tally>,
    /// Money that moved from this time on may be seen at one of its two ends only.
    pub recent_from: Time,
    pub totals: Totals,
    pub checked: Checked,
}

impl Progress {
    pub fn start(now: Time) -> Self {
        Self {
            part: Part::Wallets,
            scan: None,
            unfinished: Vec::new(),
            recent_from: now - LONGEST_COMMIT,
            totals: Totals::default(),
            checked: Checked::default(),
        }
    }

    pub fn encode(&self) -> Result<String> {
        Ok(BASE64_URL_SAFE_NO_PAD.encode(postcard::to_stdvec(self).map_err(Error::internal)?))
    }

    pub fn decode(cursor: &str) -> Result<Self> {
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(cursor).ok();
        let progress = bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok());
        progress.ok_or_else(|| Error::invalid("`cursor` must be one that the audit returned."))
    }
}

/// Adds to a count that came in with the cursor, and so could be anything.
pub(super) fn count(counter: &mut u64, more: usize) {
    *counter = counter.saturating_add(more as u64);
}

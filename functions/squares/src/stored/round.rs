//! How far a game's news has got round its boards.

use parlor_rules::Time;
use serde::{Deserialize, Serialize};

/// How far a round has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Round {
    /// The version of the game that called for it.
    pub version: u64,
    pub owed_since: Time,
    /// The number of the first listing that is still to be visited.
    pub next: u32,
    /// Keeps the bus and the schedule from doing the same page at once. That would be safe, but
    /// each would cancel the other's transactions.
    pub lease: Option<Lease>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lease {
    pub worker: String,
    pub until: Time,
}

impl Round {
    pub(crate) fn new(version: u64, now: Time) -> Self {
        Self { version, owed_since: now, next: 0, lease: None }
    }
}

//! How much one player has sent another in the last hour.

use chrono::TimeDelta;
use parlor_platform::{
    Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use crate::{fingerprint::fingerprint, tables};

const MOST_IN_A_WINDOW: usize = 10;
const WINDOW: TimeDelta = TimeDelta::hours(1);

/// When a sender's latest notifications reached a recipient. Those are times of delivery and not of
/// events, so a backlog cannot bring several hours' worth at once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Allowance {
    uid: PlayerId,
    /// A hash, so that the sender's deletion has nothing to erase here.
    sender: String,
    used_at: Vec<Time>,
}

impl Allowance {
    pub(super) fn partition(uid: &PlayerId) -> String {
        format!("allowances#{uid}")
    }

    /// Counts one more notification from `sender` to `uid`, and says whether there was room for it.
    pub(super) async fn take(tx: &Tx, uid: &PlayerId, sender: &str) -> Result<bool> {
        let unused = Self { uid: uid.clone(), sender: fingerprint(sender), used_at: Vec::new() };
        let mut allowance = tx.load(unused.key()).await?.unwrap_or(unused);
        let now = tx.now();
        allowance.used_at.retain(|&at| now < at + WINDOW);
        if allowance.used_at.len() >= MOST_IN_A_WINDOW {
            // No other write can make room, so the commit need not pay to guard it.
            tx.release::<Self>(allowance.key());
            return Ok(false);
        }
        allowance.used_at.push(now);
        tx.put(&allowance).map(|()| true)
    }
}

impl Record for Allowance {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "senderAllowance";

    fn key(&self) -> Key {
        Key::new(Self::partition(&self.uid), &self.sender)
    }

    fn discard_at(&self) -> Option<Time> {
        self.used_at.last().map(|&at| at + WINDOW)
    }
}

//! What is left in the place of a deleted player.

use chrono::TimeDelta;
use parlor_platform::store::{Key, Record, Table};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::identity::IdentityId;
use crate::tables;

/// Longer than the request that begins a deletion can last.
const LEFT_TO_THE_REQUEST: TimeDelta = TimeDelta::minutes(1);

/// The mark of a deleted player. It is due until all their data is erased, and then stays, so
/// that nobody else is given their uid and with it their ledger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Deletion {
    pub uid: PlayerId,
    /// Only these may have the uid again.
    pub(super) identities: Vec<IdentityId>,
    pub(super) left_at: Time,
    /// Whether every area has erased its data.
    pub is_finished: bool,
}

impl Deletion {
    /// Where a player's deletion is stored.
    pub(crate) fn key_of(uid: &PlayerId) -> Key {
        Key::new(format!("player#{uid}"), "departure")
    }
}

impl Record for Deletion {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "departure";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn next_deadline(&self) -> Option<Time> {
        (!self.is_finished).then(|| self.left_at + LEFT_TO_THE_REQUEST)
    }
}

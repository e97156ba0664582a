//! The mark of a board that a round could not settle.

use parlor_platform::store::{Key, Record, Table};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

use super::board::StoredBoard;
use crate::tables;

/// A board that failed in a round. It is tried every minute, while the round goes on without it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FailedBoard {
    pub board_id: String,
    pub since: Time,
}

impl Record for FailedBoard {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "straggler";

    fn key(&self) -> Key {
        Key::new(StoredBoard::key_of(&self.board_id).pk, "straggler")
    }

    fn next_deadline(&self) -> Option<Time> {
        Some(self.since)
    }
}

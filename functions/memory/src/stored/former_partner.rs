//! Whom a player last parted from. A couple's puzzles go when it ends, so nothing else says.

use parlor_core::area::Meeting;
use parlor_platform::store::{Key, Record, Table};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::Member;
use crate::tables;

/// It lets the two find each other among their people, to invite or to block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FormerPartner {
    pub uid: PlayerId,
    pub partner: PlayerId,
    pub parted_at: Time,
}

impl FormerPartner {
    pub(crate) fn key_of(uid: &PlayerId) -> Key {
        Key::new(Member::key_of(uid).pk, "formerPartner")
    }
}

impl Record for FormerPartner {
    const TABLE: Table = tables::MEMORY;
    const KIND: &'static str = "formerPartner";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.parted_at + Meeting::LATELY)
    }
}

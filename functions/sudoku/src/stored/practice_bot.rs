//! The stored practice bot.

use parlor_platform::store::{Key, Record, Table};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};

use super::matches::partition_of;
use crate::{rules::bot, tables};

/// What a player's practice bot has learnt. It is first saved with their first practice match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PracticeBot {
    pub uid: PlayerId,
    pub profile: bot::Profile,
}

impl PracticeBot {
    pub(crate) fn key_of(uid: &PlayerId) -> Key {
        Key::new(partition_of(uid), "trainer")
    }
}

impl Record for PracticeBot {
    const TABLE: Table = tables::SUDOKU;
    const KIND: &'static str = "trainer";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }
}

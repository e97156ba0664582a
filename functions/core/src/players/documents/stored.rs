//! A document, and the count that keeps a player within their limit.

use parlor_platform::store::{Key, Record, Table};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use crate::tables;

/// How many other saves may land between a save whose reply is lost and its next attempt.
const REMEMBERED_SAVES: usize = 8;

pub(super) fn partition(uid: &PlayerId) -> String {
    format!("documents#{uid}")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Document {
    uid: PlayerId,
    pub name: String,
    /// The text that was sent. Parsing it would reorder keys and round long numbers.
    pub json: String,
    pub updated_at: Time,
    /// The ids of the latest saves, newest first. That one is the entity tag: a hash of the text
    /// would let two devices that both raise a counter to 6 both succeed.
    saves: Vec<String>,
}

impl Document {
    pub(crate) fn key_of(uid: &PlayerId, name: &str) -> Key {
        Key::new(partition(uid), format!("document#{name}"))
    }

    /// A document that has never been saved.
    pub(crate) fn blank(uid: &PlayerId, name: &str, now: Time) -> Self {
        let (uid, name) = (uid.clone(), name.to_owned());
        Self { uid, name, json: String::new(), updated_at: now, saves: Vec::new() }
    }

    pub(crate) fn save(&mut self, id: &str, json: &str, now: Time) {
        (self.json, self.updated_at) = (json.to_owned(), now);
        self.saves.insert(0, id.to_owned());
        self.saves.truncate(REMEMBERED_SAVES);
    }

    pub(crate) fn has_had(&self, save: &str) -> bool {
        self.saves.iter().any(|id| id == save)
    }

    pub(crate) fn tag(&self) -> &str {
        self.saves.first().map_or("", String::as_str)
    }
}

impl Record for Document {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "document";

    fn key(&self) -> Key {
        Self::key_of(&self.uid, &self.name)
    }
}

/// How many documents a player has. It changes in the commit that adds or removes one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DocumentCount {
    uid: PlayerId,
    pub count: u32,
}

impl DocumentCount {
    pub(crate) fn key_of(uid: &PlayerId) -> Key {
        Key::new(partition(uid), "shelf")
    }

    pub(crate) fn empty(uid: &PlayerId) -> Self {
        Self { uid: uid.clone(), count: 0 }
    }
}

impl Record for DocumentCount {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "shelf";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }
}

//! What imports have given a player.

use std::collections::BTreeSet;

use parlor_platform::{
    Result,
    store::{Body, Key, Record, Table},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use crate::{
    players::{profile::Profile, suspension::Suspension},
    tables,
};

/// Lets a later import tell a change in its file from a change that the player made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ImportMark {
    pub uid: PlayerId,
    /// A hash of the name that an import may replace. Any other name was chosen here.
    pub name_hash: Option<String>,
    /// The balance that they brought.
    pub balance_cents: Option<i64>,
    /// The names of the documents that they brought, also of those that are deleted.
    pub documents: BTreeSet<String>,
    /// The suspension that an import may change or lift. Any other is an operator's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suspension: Option<Suspension>,
    /// When an import suspended or freed them, until the games have been told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follow_up_at: Option<Time>,
}

impl ImportMark {
    pub(crate) fn key_of(uid: &PlayerId) -> Key {
        Key::new(Profile::key_of(uid).pk, "import")
    }
}

impl Record for ImportMark {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "importMark";
    /// Format 2 adds the suspension and its follow-up, which older code would drop.
    const FORMAT: u32 = 2;

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn to_body(&self) -> Result<Body> {
        let has_ban = self.suspension.is_some() || self.follow_up_at.is_some();
        Body::new(if has_ban { 2 } else { 1 }, self)
    }

    fn next_deadline(&self) -> Option<Time> {
        self.follow_up_at
    }
}

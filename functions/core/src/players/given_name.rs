//! The name that an operator has given a player.

use parlor_platform::{
    Code, Status,
    store::{Key, Record, Table},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};

use super::profile::Profile;
use crate::tables;

/// A player asked to change a name that an operator has locked.
pub(super) const NAME_LOCKED: Code = Code::new("NAME_LOCKED", Status::PermissionDenied);

/// The name that an operator last gave a player. It is apart from the profile, which older code
/// could otherwise never read again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GivenName {
    pub uid: PlayerId,
    pub display_name: String,
    /// Whether only an operator can change it.
    pub is_locked: bool,
}

impl GivenName {
    pub(super) fn key_of(uid: &PlayerId) -> Key {
        Key::new(Profile::key_of(uid).pk, "given-name")
    }
}

impl Record for GivenName {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "givenName";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }
}

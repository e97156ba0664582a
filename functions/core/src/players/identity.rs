//! The stored tie between an outside identity and a player.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use parlor_platform::{
    Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::oidc::{Person, other_address};
use crate::tables;

/// A hash of issuer and subject, so that no subject can shape a key or outlast its player.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct IdentityId(pub String);

impl IdentityId {
    pub(super) fn new(issuer: &str, subject: &str) -> Self {
        // An issuer's address has no space in it.
        let hash = Sha256::digest(format!("{issuer} {subject}"));
        Self(BASE64_URL_SAFE_NO_PAD.encode(&hash[..18]))
    }

    pub(super) fn of(person: &Person) -> Self {
        Self::new(&person.issuer, &person.subject)
    }

    pub(super) fn key(&self) -> Key {
        Key::new(format!("identity#{}", self.0), "identity")
    }
}

/// The tie between an outside identity and a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Identity {
    pub id: IdentityId,
    pub issuer: String,
    pub uid: PlayerId,
    pub is_anonymous: bool,
    /// False once the player is deleted, until the identity signs in anew.
    pub is_in_use: bool,
    /// Sign-ins up to this second were signed out, or belong to a deleted player.
    pub revoked_at: Option<i64>,
    /// The second of the sign-in that signed the others out. Release 0.2.0 ends that one too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spared: Option<i64>,
}

impl Record for Identity {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "identity";

    fn key(&self) -> Key {
        self.id.key()
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Linked {
    /// The player whom an imported `uid` already signs in as.
    pub linked_uid: String,
}

impl Identity {
    /// Loads the identity of `subject`, under whichever of its issuer's addresses it first came.
    pub(super) async fn load(tx: &Tx, issuer: &str, subject: &str) -> Result<Option<Self>> {
        let found = tx.load(IdentityId::new(issuer, subject).key()).await?;
        match (found, other_address(issuer)) {
            (None, Some(other)) => tx.load(IdentityId::new(&other, subject).key()).await,
            (found, _) => Ok(found),
        }
    }

    /// Loads the identities that sign in as a player.
    pub(super) async fn load_all(tx: &Tx, ids: &[IdentityId]) -> Result<Vec<Self>> {
        let found = tx.load_many::<Self>(ids.iter().map(IdentityId::key).collect()).await?;
        Ok(found.into_iter().flatten().collect())
    }

    /// Whether the sign-in of this second has been ended.
    pub(super) fn has_revoked(&self, signed_in_at: i64) -> bool {
        self.revoked_at.is_some_and(|time| signed_in_at <= time)
            && self.spared != Some(signed_in_at)
    }

    /// Ends the sign-ins that it has made up to the second `now`, but for that of `spared`.
    pub(super) fn sign_out(&mut self, now: i64, spared: Option<i64>) {
        self.revoked_at = self.revoked_at.max(Some(now));
        self.spared = spared;
    }

    /// Frees the identity, and ends the sign-ins that it has made up to the second `now`.
    pub(super) fn revoke(&mut self, now: i64) {
        self.is_in_use = false;
        self.sign_out(now, None);
    }
}

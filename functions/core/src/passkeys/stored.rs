//! A player's passkeys are one item. Each has an [`Owner`], and the two change together.

use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use crate::{fingerprint::fingerprint, players::Profile, tables};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Passkeys {
    uid: PlayerId,
    /// The profile's `created_at`. Release 0.2.0 leaves this item behind when it deletes a player,
    /// and it must not open a later account with the same uid.
    player_since: Time,
    /// Oldest first.
    pub(super) all: Vec<StoredPasskey>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct StoredPasskey {
    pub id: String,
    pub label: String,
    pub created_at: Time,
    pub last_used_at: Option<Time>,
    /// The library's `Passkey` as JSON: the public key, and the count of its uses.
    pub key: String,
}

/// Leads from a passkey to the one player who has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Owner {
    pub id: String,
    pub uid: PlayerId,
}

/// A credential's own id may be too long for a key.
pub(super) fn passkey_id(credential_id: &[u8]) -> String {
    fingerprint(&hex::encode(credential_id))
}

impl Passkeys {
    fn key_of(uid: &PlayerId) -> Key {
        Key::new(Profile::key_of(uid).pk, "passkeys")
    }

    fn of(profile: &Profile, stored: Option<Self>) -> Self {
        let player_since = profile.created_at;
        let own = stored.filter(|stored| stored.player_since == player_since);
        own.unwrap_or_else(|| Self { uid: profile.uid.clone(), player_since, all: Vec::new() })
    }

    pub(crate) async fn load(tx: &Tx, profile: &Profile) -> Result<Self> {
        Ok(Self::of(profile, tx.load(Self::key_of(&profile.uid)).await?))
    }

    pub(crate) async fn read(ctx: &Context, profile: &Profile) -> Result<Self> {
        Ok(Self::of(profile, ctx.get(Self::key_of(&profile.uid)).await?))
    }

    pub(crate) fn count(&self) -> usize {
        self.all.len()
    }

    /// Stages the removal of some, by their ids. Returns how many there were.
    pub(crate) async fn remove(
        mut self,
        tx: &Tx,
        is_unwanted: impl Fn(&str) -> bool,
    ) -> Result<usize> {
        let removed = self.all.extract_if(.., |passkey| is_unwanted(&passkey.id));
        let owners: Vec<_> = removed.map(|passkey| Owner::key_of(&passkey.id)).collect();
        let count = owners.len();
        for owner in tx.load_many::<Owner>(owners).await?.iter().flatten() {
            tx.delete(owner)?;
        }
        if self.all.is_empty() { tx.delete(&self) } else { tx.put(&self) }.map(|()| count)
    }
}

impl Record for Passkeys {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "passkeys";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }
}

impl Owner {
    pub(super) fn key_of(id: &str) -> Key {
        Key::new(format!("passkey#{id}"), "owner")
    }
}

impl Record for Owner {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "passkeyOwner";

    fn key(&self) -> Key {
        Self::key_of(&self.id)
    }
}

pub(super) async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.commit(async |tx| match tx.load::<Passkeys>(Passkeys::key_of(uid)).await? {
        Some(passkeys) => passkeys.remove(&tx, |_| true).await.map(drop),
        None => Ok(()),
    })
    .await
}

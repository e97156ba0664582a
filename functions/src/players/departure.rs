//! Removing a player, and what is left in their place.

use chrono::TimeDelta;
use parlor_platform::{
    Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::{
    Caller,
    identity::{Identity, IdentityId},
    leaderboard, require,
};
use crate::tables;

/// Longer than the request that begins a deletion can last.
const LEFT_TO_THE_REQUEST: TimeDelta = TimeDelta::minutes(1);

/// The mark of a deleted player. It is due until all their data is erased, and then stays, so
/// that nobody else is given their uid and with it their ledger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Departure {
    pub uid: PlayerId,
    /// Only these may have the uid again.
    pub(super) identities: Vec<IdentityId>,
    left_at: Time,
    is_finished: bool,
}

impl Departure {
    /// Where a player's departure is stored.
    pub fn key_of(uid: &PlayerId) -> Key {
        Key::new(format!("player#{uid}"), "departure")
    }

    /// Whether every area has erased its data.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// This departure, once every area has erased its data.
    pub fn finished(self) -> Self {
        Self { is_finished: true, ..self }
    }
}

impl Record for Departure {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "departure";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn next_deadline(&self) -> Option<Time> {
        (!self.is_finished).then(|| self.left_at + LEFT_TO_THE_REQUEST)
    }
}

/// Stages the end of the caller's profile: its places on the leaderboards go, and so does every
/// way to sign in as it.
pub async fn remove(tx: &Tx, caller: &Caller) -> Result<Departure> {
    let profile = &require(tx, caller).await?;
    // People often sign in just before they leave, and their issuer's clock may be ahead of ours.
    let now = tx.ctx().wall_time().timestamp().max(caller.issued_at.unwrap_or_default());
    let keys = profile.identities.iter().map(IdentityId::key).collect();
    for mut identity in tx.load_many::<Identity>(keys).await?.into_iter().flatten() {
        identity.revoke(now);
        tx.put(&identity)?;
    }
    leaderboard::follow(tx, Some(profile), None).await?;
    tx.delete(profile)?;
    let departure = Departure {
        uid: profile.uid.clone(),
        identities: profile.identities.clone(),
        left_at: tx.now(),
        is_finished: false,
    };
    tx.put(&departure)?;
    Ok(departure)
}

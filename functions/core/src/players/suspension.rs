//! A suspension, and how it outlasts the deletion of its player.

use chrono::{DateTime, Utc};
use parlor_platform::{
    Code, Error, Result, Status,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::identity::IdentityId;
use crate::tables;

/// A suspended player asked to play or to spend.
pub(crate) const SUSPENDED: Code = Code::new("SUSPENDED", Status::PermissionDenied);

/// A bar on playing and spending.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[non_exhaustive]
pub struct Suspension {
    /// What the player is told.
    pub reason: String,
    /// When it began.
    pub since: DateTime<Utc>,
    /// Null if it lasts until it is lifted.
    #[schema(required)]
    pub until: Option<DateTime<Utc>>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Suspended {
    /// The operator's words.
    reason: String,
    /// Null if it lasts until it is lifted.
    #[schema(required)]
    until: Option<DateTime<Utc>>,
}

impl Suspension {
    pub(super) fn holds_at(&self, now: Time) -> bool {
        self.until.is_none_or(|until| now < until)
    }

    pub(super) fn refusal(&self) -> Error {
        let end = self.until.map(|until| format!(" until {:.19} UTC", until.to_string()));
        let message =
            format!("This account is suspended{}: {}", end.unwrap_or_default(), self.reason);
        SUSPENDED
            .because(message)
            .with_details(Suspended { reason: self.reason.clone(), until: self.until })
    }
}

/// The suspension of a deleted player, which waits for one of their identities to come back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Outstanding {
    pub identity: IdentityId,
    pub suspension: Suspension,
}

impl Outstanding {
    fn key_of(identity: &IdentityId) -> Key {
        Key::new(identity.key().pk, "suspension")
    }

    /// Removes the one that waits for `identity`, and returns it unless it is over.
    pub(super) async fn take(tx: &Tx, identity: &IdentityId) -> Result<Option<Suspension>> {
        let Some(found) = tx.load::<Self>(Self::key_of(identity)).await? else { return Ok(None) };
        tx.delete(&found)?;
        Ok(Some(found.suspension).filter(|suspension| suspension.holds_at(tx.now())))
    }

    /// Saves it, in place of any that code without suspensions passed over.
    pub(super) async fn leave(&self, tx: &Tx) -> Result<()> {
        tx.load::<Self>(self.key()).await?;
        tx.put(self)
    }
}

impl Record for Outstanding {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "outstandingSuspension";

    fn key(&self) -> Key {
        Self::key_of(&self.identity)
    }

    fn discard_at(&self) -> Option<Time> {
        self.suspension.until
    }
}

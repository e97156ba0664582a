//! Recognising someone whom Parlor has seen before, though their token has changed.

use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table},
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    identity::Identity,
    oidc::{Person, other_address},
};
use crate::tables;

/// When a session was first seen whose tokens do not say when it began. Without it, a token that an
/// SDK renews after a deletion would pass for a new sign-in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct IssuerSession {
    /// A hash, so that it names nobody.
    id: String,
    issued_at: i64,
}

impl Record for IssuerSession {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "session";

    fn key(&self) -> Key {
        Key::new(format!("session#{}", self.id), "session")
    }
}

/// The person under the issuer's address that their identity is stored with, and with the time at
/// which their session began.
pub(super) async fn recognise(ctx: &Context, mut person: Person) -> Result<Person> {
    if other_address(&person.issuer).is_some() {
        let known =
            ctx.commit(async |tx| Identity::load(&tx, &person.issuer, &person.subject).await);
        if let Some(identity) = known.await? {
            person.issuer = identity.issuer;
        }
    }
    if let Some(session) = &person.undated_session {
        let id =
            hex::encode(Sha256::digest(format!("{} {} {session}", person.issuer, person.subject)));
        let first = ctx.create(&IssuerSession { id, issued_at: person.issued_at }).await?;
        person.signed_in_at = person.signed_in_at.min(first.issued_at);
    }
    Ok(person)
}

//! The limit on calls that wait for one search. Each holds a Lambda, and an account may have only ten.

use parlor_platform::{
    Code, Context, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time, queue::LONGEST_WAIT};
use serde::{Deserialize, Serialize};

use crate::tables;

/// How many repeats wait beside the call that began the search. The oldest makes way, since a
/// client that repeats a call has stopped listening to the one before.
const MOST_WAITING: usize = 2;

/// A player's newest repeats. A search that is not repeated neither writes nor reads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Repeats {
    uid: PlayerId,
    calls: Vec<String>,
    at: Time,
}

impl Repeats {
    fn key_of(uid: &PlayerId) -> Key {
        Key::new(format!("repeats#{uid}"), "repeats")
    }

    /// Lets the call `id` wait.
    pub(super) async fn admit(tx: &Tx, uid: &PlayerId, id: &str) -> Result<()> {
        let mut calls =
            tx.load::<Self>(Self::key_of(uid)).await?.map(|it| it.calls).unwrap_or_default();
        calls.retain(|call| call != id);
        calls.insert(0, id.to_owned());
        calls.truncate(MOST_WAITING);
        tx.put(&Self { uid: uid.clone(), calls, at: tx.now() })
    }

    /// Refuses once newer repeats have taken the place of the call `id`.
    pub(super) async fn require_place(ctx: &Context, uid: &PlayerId, id: &str) -> Result<()> {
        match ctx.get::<Self>(Self::key_of(uid)).await? {
            Some(repeats) if !repeats.calls.iter().any(|call| call == id) => Err(Code::RESOURCE_EXHAUSTED
                .because("Newer calls are waiting for this search, which goes on. Ask again to learn its match.")),
            _ => Ok(()),
        }
    }
}

impl Record for Repeats {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "searchRepeats";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.at + LONGEST_WAIT)
    }
}

pub(super) async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.delete_all::<Repeats>(&Repeats::key_of(uid).pk).await
}

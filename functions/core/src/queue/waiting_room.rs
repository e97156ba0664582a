//! The limit on calls that wait, in all games together. Each holds a Lambda, and an account may
//! have only ten.

use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::Time;
use rand::seq::index::sample;
use serde::{Deserialize, Serialize};

use crate::tables;

/// One in this many of the account's invocations may wait.
const SHARE: u32 = 3;
/// How many chairs a call tries. With half of a large room taken, 1 call in 256 finds none.
const TRIED: usize = 8;

/// The account's room for calls that wait.
pub(super) struct WaitingRoom {
    chairs: Option<usize>,
}

/// Whether a call may wait.
pub(super) enum Entry {
    /// It needs no chair: the account has no known limit, or the call no time left.
    Free,
    Seated(Chair),
    Full,
}

/// One call's leave to wait. It names no player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Chair {
    number: usize,
    call: String,
    /// When the call stops waiting. The chair is free from then on, even if the call has died.
    until: Time,
}

impl WaitingRoom {
    pub(super) async fn of_account(ctx: &Context) -> Self {
        Self { chairs: ctx.concurrency_quota().await.map(|quota| (quota / SHARE) as usize) }
    }

    /// Finds the call `id` a chair until `until`.
    pub(super) async fn enter(&self, ctx: &Context, id: &str, until: Time) -> Result<Entry> {
        let Some(chairs) = self.chairs.filter(|_| ctx.now() < until) else {
            return Ok(Entry::Free);
        };
        let numbers = sample(&mut ctx.rng(), chairs, TRIED.min(chairs));
        let chair = |number| Chair { number, call: id.to_owned(), until };
        let wanted: Vec<_> = numbers.into_iter().map(chair).collect();
        ctx.commit(async |tx| take_one(&tx, &wanted).await).await
    }
}

async fn take_one(tx: &Tx, wanted: &[Chair]) -> Result<Entry> {
    for chair in wanted {
        let taken = tx.load::<Chair>(chair.key()).await?;
        if taken.is_none_or(|taken| taken == *chair || taken.until <= tx.now()) {
            tx.put(chair)?;
            return Ok(Entry::Seated(chair.clone()));
        }
        tx.release::<Chair>(chair.key());
    }
    Ok(Entry::Full)
}

impl Chair {
    /// Frees the chair before its time. A failure is not worth the caller's match.
    pub(super) async fn leave(&self, ctx: &Context) {
        if self.until <= ctx.now() {
            return;
        }
        let left = ctx.commit(async |tx| match tx.load::<Self>(self.key()).await? {
            Some(chair) if chair == *self => tx.delete(&chair),
            _ => Ok(()),
        });
        if let Err(error) = left.await {
            tracing::warn!(%error, "a waiting call's chair stays taken until its time");
        }
    }
}

impl Record for Chair {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "waitingCall";

    fn key(&self) -> Key {
        Key::new(format!("waitingCall#{}", self.number), "waitingCall")
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.until)
    }
}

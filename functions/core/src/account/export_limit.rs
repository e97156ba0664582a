//! How often a player may export.
//!
//! Beginning an export uses up one of a few that come back with time. Following its cursors is free,
//! and so are a few retries of each later part. Any other cursor, whether replayed or made up, counts
//! as beginning one, since it can lead through as much.

use chrono::TimeDelta;
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use crate::{
    limit::too_soon,
    players::{self, Caller},
    tables,
};

const EXPORTS_AT_ONCE: i32 = 6;
const ONE_MORE_EVERY: TimeDelta = TimeDelta::hours(1);
/// As many as the JavaScript client makes.
const RETRIES_A_PART: u8 = 3;

/// What a player has used of their exports, and where the latest has got to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Allowance {
    uid: PlayerId,
    /// When they will have all their exports again.
    whole_at: Time,
    /// The request that was last let in, which alone may set `next`.
    request: String,
    /// Its cursor, if that came from the part before.
    current: Option<String>,
    retries_left: u8,
    /// The cursor that it answered with.
    next: Option<String>,
}

impl Allowance {
    fn key_of(uid: &PlayerId) -> Key {
        Key::new(format!("exports#{uid}"), "allowance")
    }

    fn unused(uid: &PlayerId, now: Time) -> Self {
        Self {
            uid: uid.clone(),
            whole_at: now,
            request: String::new(),
            current: None,
            retries_left: 0,
            next: None,
        }
    }

    fn spend(&mut self, cursor: Option<&str>, now: Time) -> Result<()> {
        let next = self.next.take();
        if cursor.is_some() && cursor == next.as_deref() {
            self.current = next;
            self.retries_left = RETRIES_A_PART;
        } else if cursor.is_some() && cursor == self.current.as_deref() && self.retries_left > 0 {
            self.retries_left -= 1;
        } else {
            self.begin_export(now)?;
            self.current = None;
        }
        Ok(())
    }

    fn begin_export(&mut self, now: Time) -> Result<()> {
        let wait = self.whole_at - ONE_MORE_EVERY * (EXPORTS_AT_ONCE - 1) - now;
        if wait > TimeDelta::zero() {
            let message =
                format!("A player may begin {EXPORTS_AT_ONCE} exports, and then one an hour.");
            return Err(too_soon(message, wait));
        }
        self.whole_at = self.whole_at.max(now) + ONE_MORE_EVERY;
        Ok(())
    }
}

impl Record for Allowance {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "exportAllowance";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.whole_at)
    }
}

/// A request for a part that has been counted.
pub(super) struct Admitted<'a> {
    uid: &'a PlayerId,
    request: String,
}

/// Counts a request before it reads anything, so that those which come at once count one by one.
pub(super) async fn admit<'a>(
    ctx: &Context,
    caller: &'a Caller,
    cursor: Option<&str>,
) -> Result<Admitted<'a>> {
    let uid = &caller.uid;
    let request = ctx.new_id();
    ctx.commit(async |tx| {
        let (_, found) = futures::try_join!(
            players::require(&tx, caller),
            tx.load::<Allowance>(Allowance::key_of(uid))
        )?;
        let mut allowance = found.unwrap_or_else(|| Allowance::unused(uid, tx.now()));
        // An earlier attempt of this commit may have landed.
        if allowance.request != request {
            allowance.spend(cursor, tx.now())?;
            allowance.request.clone_from(&request);
        }
        tx.put(&allowance)
    })
    .await?;
    Ok(Admitted { uid, request })
}

impl Admitted<'_> {
    /// Makes the part after this one free.
    pub(super) async fn continues_at(&self, ctx: &Context, cursor: &str) -> Result<()> {
        ctx.commit(async |tx| match tx.load::<Allowance>(Allowance::key_of(self.uid)).await? {
            Some(allowance) if allowance.request == self.request => {
                tx.put(&Allowance { next: Some(cursor.to_owned()), ..allowance })
            }
            _ => Ok(()),
        })
        .await
    }
}

pub(super) async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.delete_all::<Allowance>(&Allowance::key_of(uid).pk).await
}

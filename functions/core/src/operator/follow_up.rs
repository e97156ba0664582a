//! What an operator's decision leaves to do.
//!
//! The commit that suspends or renames a player also stores a [`FollowUp`] for each area that has
//! something to do about it. The request does what it can, and each stays due until it is done.

use std::time::Duration;

use chrono::TimeDelta;
use futures::future::join_all;
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use crate::{area::Walk, players::Profile, tables};

/// Longer than the request that begins a follow-up can last.
const LEFT_TO_THE_REQUEST: TimeDelta = TimeDelta::minutes(1);
const STEPS_PER_REQUEST: usize = 10;
/// No step is begun with less time left than this.
const RESERVE: Duration = Duration::from_secs(6);

/// How far one [`Walk`] over a player's items has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FollowUp {
    uid: PlayerId,
    walk: String,
    /// Tells it from the follow-up of a later decision, which starts again.
    id: String,
    cursor: Option<String>,
    decided_at: Time,
}

impl FollowUp {
    fn key_of(uid: &PlayerId, walk: &str) -> Key {
        Key::new(Profile::key_of(uid).pk, format!("follow-up#{walk}"))
    }
}

impl Record for FollowUp {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "followUp";

    fn key(&self) -> Key {
        Self::key_of(&self.uid, &self.walk)
    }

    fn next_deadline(&self) -> Option<Time> {
        Some(self.decided_at + LEFT_TO_THE_REQUEST)
    }
}

/// Stages the start of `walks`, if the attempt has changed anything.
pub(super) async fn begin(tx: &Tx, uid: &PlayerId, walks: &[Walk]) -> Result<()> {
    if !tx.has_changes() {
        return Ok(());
    }
    let keys = walks.iter().map(|walk| FollowUp::key_of(uid, walk.name)).collect();
    tx.load_many::<FollowUp>(keys).await?;
    walks.iter().try_for_each(|walk| {
        let (uid, walk, id) = (uid.clone(), walk.name.to_owned(), tx.ctx().new_id());
        tx.put(&FollowUp { uid, walk, id, cursor: None, decided_at: tx.now() })
    })
}

/// Does a request's share of those of `walks` that are under way.
pub(super) async fn work(ctx: &Context, uid: &PlayerId, walks: &[Walk]) -> Result<()> {
    let share =
        |walk: &Walk| go_on(ctx, FollowUp::key_of(uid, walk.name), walks, STEPS_PER_REQUEST);
    // An area that fails must not keep the others from their work.
    join_all(walks.iter().map(share).collect::<Vec<_>>()).await.into_iter().collect()
}

/// Takes up to `steps` steps of the follow-up at `key`, and stores its place after each.
pub(super) async fn go_on(ctx: &Context, key: Key, walks: &[Walk], steps: usize) -> Result<()> {
    for _ in (0..steps).take_while(|_| ctx.time_left() >= RESERVE) {
        let Some(seen) = ctx.get::<FollowUp>(key.clone()).await? else { break };
        let cursor = match walks.iter().find(|walk| walk.name == seen.walk) {
            Some(walk) => (walk.step)(ctx, &seen.uid, seen.cursor.clone()).await?,
            // Its area has left the app.
            None => None,
        };
        ctx.commit(async |tx| match tx.load::<FollowUp>(key.clone()).await? {
            Some(stored) if stored == seen && cursor.is_none() => tx.delete(&stored),
            Some(stored) if stored == seen => {
                tx.put(&FollowUp { cursor: cursor.clone(), ..stored })
            }
            _ => Ok(()),
        })
        .await?;
    }
    Ok(())
}

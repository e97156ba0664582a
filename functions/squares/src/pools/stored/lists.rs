//! A player's pools.

use chrono::TimeDelta;
use parlor_platform::{
    Context, Result,
    store::{Key, Page, Paging, Query, Record, Table},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::{allowance::Used, pool::StoredPool};
use crate::tables;

/// An expired item is discarded days late. A line outlasts its pool, so that a deletion still finds that.
const KEPT_AFTER_POOL_EXPIRES: TimeDelta = TimeDelta::days(14);

fn partition_of(uid: &PlayerId) -> String {
    format!("player#{uid}")
}

/// A line in the list of the pools that hold a player's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Membership {
    uid: PlayerId,
    pub pool_id: String,
    created_at: Time,
    expires_at: Time,
}

impl Membership {
    pub(crate) fn new(uid: &PlayerId, stored: &StoredPool) -> Self {
        let &StoredPool { created_at, expires_at, .. } = stored;
        Self { uid: uid.clone(), pool_id: stored.id.clone(), created_at, expires_at }
    }

    /// A player's lines, newest first.
    pub(crate) fn of_player<'a>(ctx: &'a Context, uid: &PlayerId) -> Query<'a, Self> {
        ctx.query(partition_of(uid)).prefix("pool#").reversed()
    }

    /// A page of their pools as they were saved, without those that have expired or been deleted.
    pub(crate) async fn page(
        ctx: &Context,
        uid: &PlayerId,
        paging: &Paging,
    ) -> Result<Page<StoredPool>> {
        let Page { items, cursor } =
            Self::of_player(ctx, uid).page(paging).await?.map(|line| line.pool_id);
        let mut pools = read_live(ctx, &items).await?;
        pools.retain(|stored| stored.named().contains(uid));
        pools.sort_by_key(|stored| items.iter().position(|id| *id == stored.id));
        Ok(Page { items: pools, cursor })
    }
}

impl Record for Membership {
    const TABLE: Table = tables::POOLS;
    const KIND: &'static str = "poolMembership";

    fn key(&self) -> Key {
        let place = format!("pool#{:015}#{}", self.created_at.timestamp_millis(), self.pool_id);
        Key::new(partition_of(&self.uid), place)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.expires_at + KEPT_AFTER_POOL_EXPIRES)
    }
}

/// The pools that were unfinished when a player last opened one. Every opening writes it, so those that
/// are sent at once are counted one by one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Hosting {
    uid: PlayerId,
    pool_ids: Vec<String>,
    expires_at: Time,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opened: Option<Used>,
}

impl Hosting {
    pub(crate) fn new(uid: &PlayerId, pools: &[StoredPool], opened: Option<Used>) -> Self {
        Self {
            uid: uid.clone(),
            pool_ids: pools.iter().map(|stored| stored.id.clone()).collect(),
            expires_at: pools.iter().map(|stored| stored.expires_at).max().unwrap_or_default(),
            opened,
        }
    }

    pub(crate) fn key_of(uid: &PlayerId) -> Key {
        Key::new(partition_of(uid), "hosting")
    }

    /// Those that are unfinished still.
    pub(crate) async fn unfinished(&self, ctx: &Context) -> Result<Vec<StoredPool>> {
        let mut pools = read_live(ctx, &self.pool_ids).await?;
        pools.retain(|stored| !stored.pool.is_over());
        Ok(pools)
    }
}

impl Record for Hosting {
    const TABLE: Table = tables::POOLS;
    const KIND: &'static str = "poolHosting";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.expires_at)
    }
}

async fn read_live(ctx: &Context, ids: &[String]) -> Result<Vec<StoredPool>> {
    let keys: Vec<_> = ids.iter().map(|id| StoredPool::key_of(id)).collect();
    let pools = ctx.get_many::<StoredPool>(keys).await?.into_iter();
    Ok(pools.filter(|stored| ctx.now() < stored.expires_at).collect())
}

//! Telling those who look at a pool that it has changed.

use parlor_core::realtime;
use parlor_platform::{Context, Result};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::stored::{PoolGame, StoredPool};
use crate::pushes::game_topic;

/// It is both the push, and all that is needed of the event.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
#[schema(description = "What has changed, to be read again.")]
pub(super) enum PoolPush {
    /// A pool that the player watches changed.
    #[serde(rename_all = "camelCase", alias = "pool.updated")]
    Pool { pool_id: String },
}

fn topic(pool_id: &str) -> String {
    format!("pool#{pool_id}")
}

pub(super) async fn watch(ctx: &Context, uid: &PlayerId, stored: &StoredPool) -> Result<()> {
    let mut topics = vec![topic(&stored.id)];
    if let PoolGame::Listed(game_id) = &stored.game {
        topics.push(game_topic(game_id));
    }
    realtime::watch(ctx, uid, &topics).await
}

pub(super) async fn tell_viewers(ctx: &Context, detail: &Value) -> Result<()> {
    let Ok(PoolPush::Pool { pool_id }) = PoolPush::deserialize(detail) else { return Ok(()) };
    tell(ctx, pool_id).await
}

pub(super) async fn tell(ctx: &Context, pool_id: String) -> Result<()> {
    realtime::tell_viewers(ctx, &topic(&pool_id), PoolPush::Pool { pool_id }).await
}

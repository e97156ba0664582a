//! The pools of a listed game, and how far they have been told of it.

use chrono::TimeDelta;
use parlor_platform::{
    Context, Result,
    store::{Key, Query, Record, Table},
};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

use super::pool::StoredPool;
use crate::tables;

/// Longer than any pool of a game outlasts its last check.
const KEPT_FOR: TimeDelta = TimeDelta::days(100);

fn partition_of(game_id: &str) -> String {
    format!("game#{game_id}")
}

/// A listed game that has pools. It is due in their place, so waiting for a score costs the same for
/// one pool as for a thousand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FollowedGame {
    pub game_id: String,
    /// Stands for what its pools were last told, or are being told.
    pub news: String,
    /// The next pool to tell, while some are left.
    pub cursor: Option<String>,
    pub check_at: Time,
    /// Whether no score is to be expected any more. An event about the game is still followed.
    pub is_settled: bool,
}

impl FollowedGame {
    pub(crate) fn key_of(game_id: &str) -> Key {
        Key::new(partition_of(game_id), "followed")
    }
}

/// Those of these games whose pools still expect a score.
pub(crate) async fn followed_among(ctx: &Context, game_ids: Vec<&str>) -> Result<Vec<String>> {
    let keys: Vec<_> = game_ids.into_iter().map(FollowedGame::key_of).collect();
    let followed = ctx.get_many::<FollowedGame>(keys).await?;
    Ok(followed.into_iter().filter(|it| !it.is_settled).map(|it| it.game_id).collect())
}

impl Record for FollowedGame {
    const TABLE: Table = tables::POOLS;
    const KIND: &'static str = "followedGame";

    fn key(&self) -> Key {
        Self::key_of(&self.game_id)
    }

    fn next_deadline(&self) -> Option<Time> {
        (!self.is_settled).then_some(self.check_at)
    }

    fn discard_at(&self) -> Option<Time> {
        self.check_at.checked_add_signed(KEPT_FOR)
    }
}

/// A line in a game's list of pools.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Follower {
    pub game_id: String,
    pub pool_id: String,
    pub expires_at: Time,
}

impl Follower {
    /// The line of a pool that still needs its game's news.
    pub(crate) fn of(stored: &StoredPool) -> Option<Self> {
        let game_id = stored.followed_game()?.to_owned();
        Some(Self { game_id, pool_id: stored.id.clone(), expires_at: stored.expires_at })
    }

    pub(crate) fn of_game<'a>(ctx: &'a Context, game_id: &str) -> Query<'a, Self> {
        ctx.query(partition_of(game_id)).prefix("pool#")
    }
}

impl Record for Follower {
    const TABLE: Table = tables::POOLS;
    const KIND: &'static str = "poolFollower";

    fn key(&self) -> Key {
        Key::new(partition_of(&self.game_id), format!("pool#{}", self.pool_id))
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.expires_at)
    }
}

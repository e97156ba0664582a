//! Kick-off, scores and reminders, for the pools that nobody opens.

use std::time::Duration;

use aws_lambda_events::eventbridge::EventBridgeEvent;
use chrono::TimeDelta;
use futures::{StreamExt, TryStreamExt, stream};
use parlor_core::fingerprint::fingerprint;
use parlor_platform::{
    Context, Result,
    store::{Due, Key, Page, Paging, Record},
};
use parlor_rules::Time;
use serde_json::json;

use super::{
    commits::{LoadedPool, unfollow},
    stored::{FollowedGame, Follower, Membership, StoredPool},
};
use crate::{
    events::SquaresEvent,
    rules::pool::{Pool, Scoring},
    stored::StoredGame,
    tables,
};

const POOLS_A_PAGE: i64 = 50;
const POOLS_AT_ONCE: usize = 8;
/// No page is begun with less time left than this.
const TIME_FOR_A_PAGE: Duration = Duration::from_secs(8);
/// How often a game that may be on is read, in case its event was lost.
const RECHECK: TimeDelta = TimeDelta::minutes(10);
/// How long after its start a decided game is still read for a correction.
const CORRECTED_WITHIN: TimeDelta = TimeDelta::days(1);

/// Takes a tick of the schedule, or the news that a listed game has changed.
pub(super) async fn handle(ctx: Context, event: EventBridgeEvent) -> Result<()> {
    if let Ok(SquaresEvent::GameUpdated { game_id }) = serde_json::from_value(event.detail) {
        return tell_pools(&ctx, &game_id).await;
    }
    let visit = async |ctx: Context, due: Due| match due.kind.as_str() {
        FollowedGame::KIND => {
            tell_pools(&ctx, due.key().pk.split_once('#').map_or("", |it| it.1)).await
        }
        _ => visit_due_pool(&ctx, due.key()).await,
    };
    ctx.sweep(tables::POOLS, visit).await.map(drop)
}

/// Saves what fell due, and gives the pool's lines its expiry if that has moved.
async fn visit_due_pool(ctx: &Context, key: Key) -> Result<()> {
    let found = ctx.commit(async |tx| tx.load::<StoredPool>(key.clone()).await).await?;
    let Some(seen) = found.filter(|it| it.extended_at.is_some()) else { return Ok(()) };
    let lines: Vec<_> = seen.named().into_iter().map(|uid| Membership::new(uid, &seen)).collect();
    let renewals: Vec<_> = lines.iter().map(|line| renew(ctx, line)).collect();
    stream::iter(renewals).buffer_unordered(POOLS_AT_ONCE).try_collect::<()>().await?;
    if let Some(line) = Follower::of(&seen) {
        renew(ctx, &line).await?;
    }
    ctx.commit(async |tx| match tx.load::<StoredPool>(key.clone()).await? {
        Some(stored) if stored.expires_at == seen.expires_at => {
            tx.put(&StoredPool { extended_at: None, ..stored })
        }
        _ => Ok(()),
    })
    .await
}

/// Replaces a line, unless it has been deleted meanwhile.
async fn renew<T: Record>(ctx: &Context, line: &T) -> Result<()> {
    ctx.commit(async |tx| match tx.load::<T>(line.key()).await? {
        Some(_) => tx.put(line),
        None => Ok(()),
    })
    .await
}

/// Takes a game's news round its pools, page by page. Newer news starts the round again.
async fn tell_pools(ctx: &Context, game_id: &str) -> Result<()> {
    while ctx.time_left() >= TIME_FOR_A_PAGE {
        let Some(seen) = ctx.get::<FollowedGame>(FollowedGame::key_of(game_id)).await? else {
            break;
        };
        let (game, now) = (StoredGame::read(ctx, game_id).await?, ctx.now());
        let mut next = followed(&game, now);
        if next.news != seen.news {
            next.cursor = tell_page(ctx, game_id, None).await?;
        } else if seen.cursor.is_some() {
            next.cursor = tell_page(ctx, game_id, seen.cursor.clone()).await?;
        }
        if next.cursor.is_some() {
            (next.check_at, next.is_settled) = (now, false);
        }
        let is_saved = ctx.commit(async |tx| match tx.load::<FollowedGame>(seen.key()).await? {
            Some(stored) if stored == seen || stored == next => tx.put(&next).map(|()| true),
            _ => Ok(false),
        });
        if is_saved.await? && next.cursor.is_none() {
            break;
        }
    }
    Ok(())
}

/// The item of a game whose pools know all that there is to know at `now`.
pub(super) fn followed(stored: &StoredGame, now: Time) -> FollowedGame {
    let game = &stored.game;
    let start = Some(game.start()).filter(|_| !game.is_unconfirmed());
    FollowedGame {
        game_id: stored.id.clone(),
        news: fingerprint(&json!([Pool::news(game, Scoring::Listed, now), start]).to_string()),
        cursor: None,
        check_at: game.sure_start().filter(|&start| now < start).unwrap_or(now + RECHECK),
        is_settled: game.is_decided() && now - game.start() > CORRECTED_WITHIN,
    }
}

/// Returns the cursor of the next page. A pool that cannot be read holds up no other.
async fn tell_page(ctx: &Context, game_id: &str, cursor: Option<String>) -> Result<Option<String>> {
    let paging = Paging { limit: Some(POOLS_A_PAGE), cursor };
    let Page { items, cursor } = Follower::of_game(ctx, game_id).page(&paging).await?;
    let visits: Vec<_> = items.iter().map(|line| tell_pool(ctx, line)).collect();
    for outcome in stream::iter(visits).buffer_unordered(POOLS_AT_ONCE).collect::<Vec<_>>().await {
        match outcome {
            Err(error) if error.is_damage() => tracing::error!(%error, "a pool cannot be read"),
            outcome => outcome?,
        }
    }
    Ok(cursor)
}

async fn tell_pool(ctx: &Context, line: &Follower) -> Result<()> {
    ctx.commit(async |tx| {
        if let Some(loaded) = LoadedPool::of(&tx, &line.pool_id).await?
            && loaded.save(&tx).await?.stored.followed_game() == Some(&line.game_id)
        {
            return Ok(());
        }
        unfollow(&tx, line).await
    })
    .await
}

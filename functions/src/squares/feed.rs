//! Polling the scoreboard.

use std::time::Duration;

use chrono::TimeDelta;
use parlor_platform::{
    Context, Result, Unit,
    store::{Key, Record, Table},
};
use parlor_rules::{
    Time,
    squares::{PATIENCE, Source},
};
use serde::{Deserialize, Serialize};

use super::{
    StoredGame,
    espn::{self, Scoreboard},
    scores::take_scoreboard,
};
use crate::{download, tables};

const IDLE_INTERVAL: TimeDelta = TimeDelta::hours(1);
/// How far from its start time a game is looked for, beyond the time that it may stay unfinished.
const LEEWAY: TimeDelta = TimeDelta::days(1);
const LONGEST_FETCH: Duration = Duration::from_secs(10);

/// When the scoreboard was last fetched and taken in.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct LastFetch {
    at: Time,
}

fn last_fetch_key() -> Key {
    Key::new("feed", "feed")
}

impl Record for LastFetch {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "feed";

    fn key(&self) -> Key {
        last_fetch_key()
    }
}

/// A failed fetch leaves no trace but a log line and a metric, so the next run tries again.
pub(super) async fn poll(ctx: Context) -> Result<()> {
    let Some(url) = ctx.setting("SCORE_FEED_URL") else { return Ok(()) };
    let last = ctx.get::<LastFetch>(last_fetch_key()).await?;
    let now = ctx.now();
    if last.is_some_and(|last| now < last.at + IDLE_INTERVAL) && !a_board_waits(&ctx).await? {
        return Ok(());
    }
    let scoreboard = match fetch(&ctx, url).await {
        Ok(scoreboard) => scoreboard,
        Err(error) => {
            tracing::warn!(%error, "the score feed failed");
            ctx.metric("FeedFailures", 1.0, Unit::Count);
            return Ok(());
        }
    };
    take_scoreboard(&ctx, &scoreboard, Source::Polled).await?;
    ctx.commit(async |tx| {
        tx.load::<LastFetch>(last_fetch_key()).await?;
        tx.put(&LastFetch { at: now })
    })
    .await
}

/// Whether a game with boards is on, or over with a score still to be confirmed.
async fn a_board_waits(ctx: &Context) -> Result<bool> {
    let now = ctx.now();
    let [from, to] = [now - PATIENCE - LEEWAY, now + LEEWAY].map(StoredGame::slot);
    let games = ctx.lookup::<StoredGame>(StoredGame::SCHEDULE).between(from, to).all().await?;
    Ok(games.iter().any(|it| it.boards > 0 && it.game.has_started(now) && !it.game.is_decided()))
}

async fn fetch(ctx: &Context, url: &str) -> Result<Scoreboard> {
    let request = ctx.http()?.get(url).timeout(LONGEST_FETCH.min(ctx.time_left() / 2));
    let response = request.send().await.map_err(download::failure)?;
    espn::read(&download::body(response, espn::SIZE_LIMIT).await?)
}

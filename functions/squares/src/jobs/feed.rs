//! Polling the scoreboard.

use std::time::Duration;

use chrono::TimeDelta;
use parlor_core::download;
use parlor_platform::{Context, Result, Unit, store::unless_filling};
use parlor_rules::Time;
use reqwest::header::USER_AGENT;

use crate::{
    commits::take_scoreboard,
    espn::{self, Scoreboard},
    pools::followed_among,
    rules::{CANCEL_AFTER, Game, Source},
    stored::{LastFetch, StoredGame, last_fetch_key},
};

const IDLE_INTERVAL: TimeDelta = TimeDelta::hours(1);
/// How long before its start a game is watched, so that a change of time stands before kick-off.
const WATCHED_BEFORE: TimeDelta = TimeDelta::minutes(15);
/// How long a final score is watched for a correction.
const WATCHED_AFTER: TimeDelta = TimeDelta::hours(4);
/// How far from its start time a game is looked for, beyond the time that it may stay unfinished.
const LEEWAY: TimeDelta = TimeDelta::days(1);
const LONGEST_FETCH: Duration = Duration::from_secs(10);

/// A failed fetch leaves no trace but a log line and a metric, so the next run tries again.
pub(crate) async fn poll(ctx: Context) -> Result<()> {
    let Some(url) = ctx.setting("SCORE_FEED_URL") else { return Ok(()) };
    let last = ctx.get::<LastFetch>(last_fetch_key()).await?;
    let now = ctx.now();
    if last.is_some_and(|last| now < last.at + IDLE_INTERVAL) && !a_game_is_watched(&ctx).await? {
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
    let taken = take_scoreboard(&ctx, &scoreboard, Source::Polled, None).await?;
    let leaves_waiting =
        taken.leaves_boards_waiting || leaves_pools_waiting(&ctx, &scoreboard).await?;
    let needs_another_look =
        leaves_waiting || taken.games.iter().any(|it| it.game.has_report_on_hold());
    // Dated an interval back, it leaves the next run due.
    let at = if needs_another_look { now - IDLE_INTERVAL } else { now };
    ctx.commit(async |tx| {
        tx.load::<LastFetch>(last_fetch_key()).await?;
        tx.put(&LastFetch { at })
    })
    .await
}

/// Counts a failure if a game that could not be read has pools.
async fn leaves_pools_waiting(ctx: &Context, scoreboard: &Scoreboard) -> Result<bool> {
    let game_ids =
        followed_among(ctx, scoreboard.unread.iter().map(String::as_str).collect()).await?;
    if !game_ids.is_empty() {
        ctx.metric("FeedFailures", 1.0, Unit::Count);
        tracing::warn!(?game_ids, "games with pools could not be read");
    }
    Ok(!game_ids.is_empty())
}

/// Whether news is expected of a game that has boards or pools, or may be.
async fn a_game_is_watched(ctx: &Context) -> Result<bool> {
    let now = ctx.now();
    let [from, to] = [now - CANCEL_AFTER - LEEWAY, now + LEEWAY].map(StoredGame::slot);
    let games = ctx.lookup::<StoredGame>(StoredGame::SCHEDULE).between(from, to).all().await;
    let Some(games) = unless_filling(games)? else { return Ok(true) };
    let (with_boards, others): (Vec<_>, Vec<_>) = games
        .iter()
        .filter(|game| is_news_expected(&game.game, now))
        .partition(|game| game.boards > 0);
    let others = others.iter().map(|game| game.id.as_str()).collect();
    Ok(!with_boards.is_empty() || !followed_among(ctx, others).await?.is_empty())
}

/// Whether a game is about to start, on, or lately over. One that is past a placeholder
/// or the time that it was postponed from is still selling, and may start at any moment.
fn is_news_expected(game: &Game, now: Time) -> bool {
    let may_be_on = game.start() <= now + WATCHED_BEFORE || game.has_started(now);
    let may_be_corrected = game.reported_final_since().is_some_and(|at| now < at + WATCHED_AFTER);
    (may_be_on && !game.is_decided()) || may_be_corrected
}

/// Says who is asking and where to find them. ESPN is reported to refuse a bare name and version,
/// and only `name/version (+https://…)` is known to pass, so any other contact is passed over.
fn user_agent(ctx: &Context) -> Result<String> {
    let fits = |address: &&str| {
        address.strip_prefix("https://").is_some_and(|host| !host.is_empty())
            && address.chars().all(|c| c.is_ascii_graphic() && !"()".contains(c))
    };
    let chosen = ["SCORE_FEED_CONTACT", "PUBLIC_URL"]
        .into_iter()
        .filter_map(|name| ctx.setting(name))
        .find(fits);
    let contact = match chosen {
        Some(contact) => contact.to_owned(),
        // The local host has no TLS.
        None => ctx.required_setting("API_URL")?.replace("http://", "https://"),
    };
    Ok(format!("parlor/{} (+{contact})", env!("CARGO_PKG_VERSION")))
}

async fn fetch(ctx: &Context, url: &str) -> Result<Scoreboard> {
    let request = ctx.http()?.get(url).timeout(LONGEST_FETCH.min(ctx.time_left() / 2));
    let request = request.header(USER_AGENT, user_agent(ctx)?);
    let response = request.send().await.map_err(download::failure)?;
    espn::read(&download::body(response, espn::SIZE_LIMIT).await?)
}

//! A player's lists of matches.

use std::cmp::Reverse;

use axum::{Json, extract::State};
use futures::future::join_all;
use parlor_core::players::{Caller, ExistingCaller};
use parlor_platform::{
    Context, Result,
    http::Params,
    store::{Page, Paging, Record},
};
use parlor_rules::{PlayerId, Time, play::engine::Player};
use serde::Deserialize;
use utoipa::IntoParams;

use super::path::GamePath;
use crate::{
    commits::caught_up,
    hosted::{Catalogue, HostedGame},
    stored::{Played, StoredMatch, Unfinished},
    views::{PlaySummary, page_shown_to},
};

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub(super) struct Filter {
    /// Only those that wait for the caller to act.
    my_turn: Option<bool>,
    /// Only the lobbies and matches that the caller is still in.
    unfinished: Option<bool>,
}

/// The caller's matches of one game, newest first, without their states.
#[utoipa::path(get, path = "/api/play/{game}/matches", tag = "Play", params(("game" = String, Path), Filter, Paging),
    responses((status = 200, description = "A page of matches", body = Page<PlaySummary>)))]
pub(super) async fn list_play_matches(
    ctx: Context,
    ExistingCaller(Caller { uid, .. }): ExistingCaller,
    GamePath(game): GamePath,
    Params(filter): Params<Filter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<PlaySummary>>> {
    let my_turn = filter.my_turn == Some(true);
    let page = if my_turn || filter.unfinished == Some(true) {
        unfinished(&ctx, game, &uid, my_turn, &paging).await?
    } else {
        let Page { items, cursor } = Played::page(&ctx, &uid, Some(game.rules.id), &paging).await?;
        Page { items: all_as_of_now(&ctx, game, items).await, cursor }
    };
    summaries(&ctx, &uid, page).await
}

async fn unfinished(
    ctx: &Context,
    game: &'static HostedGame,
    uid: &PlayerId,
    my_turn: bool,
    paging: &Paging,
) -> Result<Page<StoredMatch>> {
    let (size, start) = (paging.size()?, paging.start::<(Time, String)>()?);
    let place = |stored: &StoredMatch| (stored.created_at, stored.id.clone());
    let mut matches =
        all_as_of_now(ctx, game, Unfinished::matches(ctx, uid, game.rules.id).await?).await;
    matches.retain(|stored| {
        let is_wanted = still_in(stored, uid).is_some_and(|own| !my_turn || own.turn.is_some());
        is_wanted && start.as_ref().is_none_or(|start| place(stored) < *start)
    });
    matches.sort_by_key(|stored| Reverse(place(stored)));
    Ok(Page::cut(matches, size, place))
}

/// The lobbies and matches of every game that the caller is still in, in no useful order. A page may
/// be short before the end.
#[utoipa::path(get, path = "/api/play/unfinished", tag = "Play", params(Paging),
    responses((status = 200, description = "A page of matches", body = Page<PlaySummary>)))]
pub(super) async fn list_unfinished_play_matches(
    State(games): State<Catalogue>,
    ctx: Context,
    ExistingCaller(Caller { uid, .. }): ExistingCaller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<PlaySummary>>> {
    let Page { items, cursor } = Unfinished::page(&ctx, &uid, &paging).await?;
    let hosted = items.into_iter().filter_map(|saved| {
        let game = games.find(&saved.game).ok()?;
        Some(as_of_now(&ctx, game, saved))
    });
    let mut items = join_all(hosted.collect::<Vec<_>>()).await;
    items.retain(|stored| still_in(stored, &uid).is_some());
    summaries(&ctx, &uid, Page { items, cursor }).await
}

async fn summaries(
    ctx: &Context,
    uid: &PlayerId,
    page: Page<StoredMatch>,
) -> Result<Json<Page<PlaySummary>>> {
    let page = page_shown_to(ctx, uid, page).await?;
    Ok(Json(page.map(|stored| PlaySummary::new(ctx, &stored, stored.seat_of(uid), ctx.now()))))
}

/// The player's seat, unless the match is over or goes on without them.
fn still_in<'a>(stored: &'a StoredMatch, uid: &PlayerId) -> Option<&'a Player> {
    stored.seat_of(uid).filter(|&seat| stored.is_still_in(seat)).map(|seat| &stored.players[seat])
}

/// A match that cannot catch up is listed as it was saved, so that it hides no other.
pub(super) async fn as_of_now(
    ctx: &Context,
    game: &'static HostedGame,
    mut stored: StoredMatch,
) -> StoredMatch {
    stored.advance(ctx.now());
    if !stored.is_due(ctx.now()) {
        return stored;
    }
    let newer = caught_up(ctx, game, &stored.id).await;
    let newer = newer.inspect_err(|error| tracing::warn!(%error, "a listed match is behind"));
    newer.ok().flatten().unwrap_or(stored)
}

async fn all_as_of_now(
    ctx: &Context,
    game: &'static HostedGame,
    saved: Vec<StoredMatch>,
) -> Vec<StoredMatch> {
    join_all(saved.into_iter().map(|it| as_of_now(ctx, game, it)).collect::<Vec<_>>()).await
}

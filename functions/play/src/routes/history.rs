//! A player's lists of matches, and the replay of one.

use std::cmp::Reverse;

use axum::Json;
use futures::future::join_all;
use parlor_core::players::{Caller, ExistingCaller};
use parlor_platform::{
    Context, Result,
    http::Params,
    store::{Cursor, Page, Paging, Record},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::path::{GamePath, MatchPath};
use crate::{
    commits::{LoadedMatch, caught_up},
    errors::refusal,
    hosted::HostedGame,
    stored::{Played, StoredMatch, Unfinished},
    views::{PlayLogEntry, PlaySummary},
};

const STEPS_PER_PAGE: i64 = 100;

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
        Page { items: as_of_now(&ctx, game, items).await, cursor }
    };
    Ok(Json(page.map(|stored| PlaySummary::new(&ctx, &stored, stored.seat_of(&uid), ctx.now()))))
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
        as_of_now(ctx, game, Unfinished::matches(ctx, uid, game.rules.id).await?).await;
    matches.retain(|stored| {
        let own = stored.seat_of(uid).map(|seat| &stored.players[seat]);
        let is_wanted =
            own.is_some_and(|own| own.left_at.is_none() && (!my_turn || own.turn.is_some()));
        is_wanted && !stored.is_over() && start.as_ref().is_none_or(|start| place(stored) < *start)
    });
    matches.sort_by_key(|stored| Reverse(place(stored)));
    Ok(Page::cut(matches, size, place))
}

/// A match that cannot catch up is listed as it was saved, so that it hides no other.
async fn as_of_now(
    ctx: &Context,
    game: &'static HostedGame,
    saved: Vec<StoredMatch>,
) -> Vec<StoredMatch> {
    let update = async |mut stored: StoredMatch| {
        stored.advance(ctx.now());
        if !stored.is_due(ctx.now()) {
            return stored;
        }
        let newer = caught_up(ctx, game, &stored.id).await;
        let newer = newer.inspect_err(|error| tracing::warn!(%error, "a listed match is behind"));
        newer.ok().flatten().unwrap_or(stored)
    };
    join_all(saved.into_iter().map(update).collect::<Vec<_>>()).await
}

#[derive(Serialize, ToSchema)]
pub(super) struct PlayReplay {
    /// The caller's view before any action.
    start: Value,
    items: Vec<PlayReplayStep>,
    /// Where the next part starts, or null at the end.
    #[schema(required)]
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct PlayReplayStep {
    #[serde(flatten)]
    entry: PlayLogEntry,
    /// The caller's view after it.
    state: Value,
}

/// A match that is over, step by step, as the caller saw it. A page has 100 steps unless `limit` is given.
#[utoipa::path(get, path = "/api/play/{game}/matches/{id}/replay", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path), Paging),
    responses((status = 200, description = "A page of steps", body = PlayReplay),
        (status = 400, description = "`REPLAY_UNAVAILABLE`: the rules have changed. `FAILED_PRECONDITION` before the end")))]
pub(super) async fn replay_play_match(
    ctx: Context,
    caller: Caller,
    MatchPath(game, id): MatchPath,
    Params(mut paging): Params<Paging>,
) -> Result<Json<PlayReplay>> {
    paging.limit.get_or_insert(STEPS_PER_PAGE);
    let (size, first) = (paging.size()?, usize::from(paging.start::<u16>()?.unwrap_or(0)));
    let (stored, seat) = LoadedMatch::read(&ctx, game, &id, &caller.uid).await?;
    let replay = stored.replay(&game.rules, seat, first..first + size).map_err(refusal)?;
    let next = first + replay.views.len();
    let steps = PlayLogEntry::since(&stored, first, Some(seat)).zip(replay.views);
    Ok(Json(PlayReplay {
        start: replay.start,
        items: steps.map(|(entry, state)| PlayReplayStep { entry, state }).collect(),
        cursor: (next < stored.log.len()).then(|| Cursor(next).encode()),
    }))
}

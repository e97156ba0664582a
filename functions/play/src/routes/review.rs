//! Matches, as an operator reviews them: as they were last saved, and with no secret of one under way.

use axum::{
    Json,
    extract::{Path, State},
};
use parlor_core::{
    access::may,
    players::{Allowed, Profile},
};
use parlor_platform::{
    Context, Error, Result,
    http::Params,
    store::{Page, Paging},
};
use parlor_rules::{PlayerId, play::engine::MatchError};
use serde::Deserialize;
use utoipa::IntoParams;

use super::replay::{After, PlayReplay};
use crate::{
    errors::refusal,
    hosted::Catalogue,
    stored::{Played, StoredMatch},
    views::{PlayRecord, PlaySummary},
};

/// A player's matches of one game under `/api/play`, newest first.
#[utoipa::path(get, path = "/api/admin/users/{uid}/play/{game}", tag = "Operator",
    params(("uid" = String, Path), ("game" = String, Path), Paging),
    responses((status = 200, description = "A page of matches", body = Page<PlaySummary>)))]
pub(super) async fn list_player_play_matches(
    ctx: Context,
    _: Allowed<may::Read>,
    Path((uid, game)): Path<(String, String)>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<PlaySummary>>> {
    let Profile { uid, .. } = Profile::read(&ctx, &PlayerId::new(uid)).await?;
    let page = Played::page(&ctx, &uid, Some(&game), &paging).await?.map(StoredMatch::without_code);
    Ok(Json(page.map(|stored| PlaySummary::new(&ctx, &stored, stored.seat_of(&uid), ctx.now()))))
}

/// Any match under `/api/play`, with its log. Actions that are secret are null until the match is over.
#[utoipa::path(get, path = "/api/admin/play/{id}", tag = "Operator", params(("id" = String, Path), After),
    responses((status = 200, description = "The match", body = PlayRecord)))]
pub(super) async fn review_play_match(
    ctx: Context,
    _: Allowed<may::Read>,
    Path(id): Path<String>,
    Params(after): Params<After>,
) -> Result<Json<PlayRecord>> {
    let stored = read(&ctx, &id).await?.without_code();
    PlayRecord::read(&ctx, &stored, None, None, after.number().unwrap_or(0)).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Viewpoint {
    /// Whose view to give: 0 unless given.
    seat: Option<usize>,
}

/// Any match that is over, step by step, as one seat saw it. A page has 100 steps unless `limit` is given.
#[utoipa::path(get, path = "/api/admin/play/{id}/replay", tag = "Operator",
    params(("id" = String, Path), Viewpoint, After, Paging),
    responses((status = 200, description = "A page of steps", body = PlayReplay),
        (status = 400, description = "`REPLAY_UNAVAILABLE`: the rules have changed. `FAILED_PRECONDITION` before the end")))]
pub(super) async fn review_play_replay(
    State(games): State<Catalogue>,
    ctx: Context,
    _: Allowed<may::Read>,
    Path(id): Path<String>,
    Params(Viewpoint { seat }): Params<Viewpoint>,
    Params(after): Params<After>,
    Params(paging): Params<Paging>,
) -> Result<Json<PlayReplay>> {
    let stored = read(&ctx, &id).await?;
    let seat = seat.unwrap_or(0);
    if seat >= stored.players.len() {
        return Err(Error::invalid("`seat` must be one of the match's seats, counted from 0."));
    }
    if !stored.is_over() {
        return Err(refusal(MatchError::NotOver));
    }
    PlayReplay::read(&ctx, games.find(&stored.game)?, &stored, Some(seat), &after, paging).await
}

async fn read(ctx: &Context, id: &str) -> Result<StoredMatch> {
    let found = ctx.get(StoredMatch::key_of(id)).await?;
    found.ok_or_else(|| Error::not_found("There is no such match."))
}

//! Matches, as an operator reviews them: as they were last saved, and with no secret of one under way.

use axum::{Json, extract::Path};
use parlor_core::{
    access::may,
    players::{Allowed, Profile},
};
use parlor_platform::{
    Context, Error, Result,
    http::Params,
    store::{Page, Paging},
};
use parlor_rules::PlayerId;

use crate::{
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
#[utoipa::path(get, path = "/api/admin/play/{id}", tag = "Operator", params(("id" = String, Path)),
    responses((status = 200, description = "The match", body = PlayRecord)))]
pub(super) async fn review_play_match(
    ctx: Context,
    _: Allowed<may::Read>,
    Path(id): Path<String>,
) -> Result<Json<PlayRecord>> {
    let found = ctx.get::<StoredMatch>(StoredMatch::key_of(&id)).await?;
    let stored = found.ok_or_else(|| Error::not_found("There is no such match."))?;
    Ok(Json(PlayRecord::new(&ctx, &stored.without_code(), None, None)))
}

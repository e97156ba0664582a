//! A player's list of matches.

use axum::Json;
use parlor_core::players::ExistingCaller;
use parlor_platform::{
    Context, Result,
    http::Params,
    store::{Page, Paging},
};

use crate::{
    commits::matches_of,
    views::{MatchSummary, summary},
};

/// The caller's matches, newest first, without their boards.
#[utoipa::path(get, path = "/api/sudoku/matches", tag = "Sudoku Duo", params(Paging),
    responses((status = 200, description = "A page of matches", body = Page<MatchSummary>)))]
pub(super) async fn list_matches(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<MatchSummary>>> {
    let page = matches_of(&ctx, &caller.uid, &paging).await?;
    Ok(Json(page.map(|(stored, seat)| summary(&stored, seat))))
}

//! A player's squares and wins.

use axum::Json;
use parlor_core::players::ExistingCaller;
use parlor_platform::{
    Context, Result,
    http::Params,
    store::{Page, Paging},
};

use crate::views::{OwnSquareView, WinView, squares_of, wins_of};

/// The caller's squares: the newest entry first, and within an entry by index.
#[utoipa::path(get, path = "/api/me/squares", tag = "Squares", params(Paging),
    responses((status = 200, description = "A page of squares", body = Page<OwnSquareView>)))]
pub(super) async fn list_my_squares(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<OwnSquareView>>> {
    squares_of(&ctx, &caller.uid, paging).await.map(Json)
}

/// The caller's wins, newest first.
#[utoipa::path(get, path = "/api/me/wins", tag = "Squares", params(Paging),
    responses((status = 200, description = "A page of wins", body = Page<WinView>)))]
pub(super) async fn list_my_wins(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<WinView>>> {
    wins_of(&ctx, &caller.uid, paging).await.map(Json)
}

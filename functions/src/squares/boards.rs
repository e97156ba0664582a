//! Looking at boards, and cancelling one.

use axum::{Json, extract::Path};
use parlor_platform::{
    Code, Context, Result,
    http::Params,
    store::{Page, Paging},
};
use serde::Deserialize;
use utoipa::IntoParams;

use super::{
    StoredBoard, StoredGame,
    board::Listing,
    board_view::{BoardView, SquareView},
    read_boards, sentence,
    settle::settle,
    viewer::Viewer,
};
use crate::players::{self, Operator};

/// A game's boards, newest first.
#[utoipa::path(get, path = "/api/games/{id}/boards", tag = "Squares", params(("id" = String, Path), Paging),
    responses((status = 200, description = "A page of boards", body = Page<BoardView>)))]
pub async fn list_boards(
    ctx: Context,
    _: Viewer,
    Path(id): Path<String>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<BoardView>>> {
    let listings = ctx.query::<Listing>(StoredGame::key_of(&id).pk).prefix(Listing::PREFIX);
    let (_, Page { items, cursor }) =
        futures::try_join!(StoredGame::read(&ctx, &id), listings.reversed().page(&paging))?;
    let ids = items.iter().map(|listing| listing.board_id.clone()).collect();
    let mut boards = read_boards(&ctx, ids).await?;
    let listed = items.iter().filter_map(|listing| boards.remove(&listing.board_id).flatten());
    Ok(Json(Page { items: listed.map(BoardView::from).collect(), cursor }))
}

/// A board.
#[utoipa::path(get, path = "/api/boards/{id}", tag = "Squares", params(("id" = String, Path)),
    responses((status = 200, description = "The board", body = BoardView)))]
pub async fn get_board(ctx: Context, _: Viewer, Path(id): Path<String>) -> Result<Json<BoardView>> {
    Ok(Json(StoredBoard::read(&ctx, &id).await?.into()))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Whose {
    /// Only the caller's squares.
    mine: Option<bool>,
}

/// A board's sold squares in index order, all in one page.
#[utoipa::path(get, path = "/api/boards/{id}/squares", tag = "Squares", params(("id" = String, Path), Whose),
    responses((status = 200, description = "The squares", body = Page<SquareView>)))]
pub async fn list_board_squares(
    ctx: Context,
    Viewer(caller): Viewer,
    Path(id): Path<String>,
    Params(whose): Params<Whose>,
) -> Result<Json<Page<SquareView>>> {
    let stored = StoredBoard::read(&ctx, &id).await?;
    let mut sold: Vec<_> = stored.board.sold().collect();
    if whose.mine == Some(true) {
        sold.retain(|(_, entry)| caller.as_ref().is_some_and(|caller| caller.uid == entry.player));
    }
    let owners = sold.iter().map(|(_, entry)| entry.player.clone()).collect();
    let names = players::names(&ctx, owners).await?;
    let items = (sold.into_iter())
        .map(|(square, entry)| SquareView::new(&stored, square, entry, names.of(&entry.player)));
    Ok(Json(Page { items: items.collect(), cursor: None }))
}

/// Freezes a board for good, and refunds what it holds.
#[utoipa::path(post, path = "/api/admin/boards/{id}/cancel", tag = "Operator", params(("id" = String, Path)),
    responses((status = 200, description = "The refunded board", body = BoardView),
        (status = 400, description = "`FAILED_PRECONDITION`: the board has closed")))]
pub async fn cancel_board(
    ctx: Context,
    _: Operator,
    Path(id): Path<String>,
) -> Result<Json<BoardView>> {
    let freeze = ctx.commit(async |tx| {
        let mut stored = StoredBoard::load(&tx, &id).await?;
        let frozen = stored.board.cancel(tx.now());
        frozen.map_err(|error| Code::FAILED_PRECONDITION.because(sentence(&error)))?;
        stored.save(&tx).await
    });
    freeze.await?;
    Ok(Json(settle(&ctx, &id).await?.into()))
}

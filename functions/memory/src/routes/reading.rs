//! Reading one puzzle, or listing them.

use axum::{Json, extract::Path};
use futures::future::try_join_all;
use parlor_core::players::{Caller, ExistingCaller};
use parlor_platform::{
    Context, Result,
    http::Params,
    store::{Page, Paging, Record},
};
use parlor_rules::PlayerId;

use crate::{
    commits::{Deal, PuzzleRequest, Wanted, catch_up},
    errors,
    stored::{StoredPuzzle, couple_id_of},
    views::{PuzzleView, StateView},
};

/// A puzzle's state. One within a day of UTC's date is dealt if it is not there yet.
#[utoipa::path(get, path = "/api/sync/memory-flip/{puzzleId}", tag = "Memory Flip",
    params(("puzzleId" = String, Path, example = "puzzle_2026-02-14")), responses(
    (status = 200, description = "The state, as the caller sees it", body = StateView),
    (status = 404, description = "`NO_COUPLE` or `PUZZLE_NOT_FOUND`")))]
pub(super) async fn get_puzzle(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<StateView>> {
    let (profile, couple_id) =
        futures::join!(caller.profile(&ctx), couple_id_of(&ctx, &caller.uid));
    let (may_deal, couple_id) = (profile?.require_unsuspended(ctx.now()), couple_id?);
    let wanted = Wanted::Exactly(id.parse().map_err(|_| errors::no_such_puzzle())?);
    let deal = Deal::new(&ctx, None, None)?;
    let deal = may_deal.is_ok().then_some(&deal);
    let wanted_puzzle = PuzzleRequest { uid: &caller.uid, couple_id: &couple_id, wanted, deal };
    match (wanted_puzzle.look(&ctx).await, may_deal) {
        (Err(error), Err(suspended)) if error.code() == errors::PUZZLE_NOT_FOUND => Err(suspended),
        (seen, _) => Ok(Json(seen?.state())),
    }
}

/// The couple's puzzles, newest first.
#[utoipa::path(get, path = "/api/sync/memory-flip", tag = "Memory Flip", params(Paging), responses(
    (status = 200, description = "A page of puzzles", body = Page<PuzzleView>),
    (status = 404, description = "`NO_COUPLE`")))]
pub(super) async fn list_puzzles(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<PuzzleView>>> {
    let couple_id = couple_id_of(&ctx, &caller.uid).await?;
    let Page { items, cursor } = StoredPuzzle::of_couple(&ctx, &couple_id).page(&paging).await?;
    let views: Vec<_> = items.into_iter().map(|item| view_now(&ctx, item, &caller.uid)).collect();
    let items = try_join_all(views).await?.into_iter().flatten().collect();
    Ok(Json(Page { items, cursor }))
}

async fn view_now(
    ctx: &Context,
    stored: StoredPuzzle,
    uid: &PlayerId,
) -> Result<Option<PuzzleView>> {
    let puzzle = match stored.is_behind(ctx.now()) {
        true => catch_up(ctx, stored.key()).await?.map(|(puzzle, _)| puzzle),
        false => Some(stored.puzzle),
    };
    Ok(puzzle.and_then(|puzzle| Some(PuzzleView::new(&puzzle, puzzle.seat_of(uid)?))))
}

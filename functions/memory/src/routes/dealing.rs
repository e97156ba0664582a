//! Starting the day's puzzle.

use axum::Json;
use parlor_core::players::Caller;
use parlor_platform::{Context, Error, Result, http::Body};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    commits::{Deal, PuzzleRequest, Wanted},
    errors,
    rules::PuzzleId,
    stored::couple_id_of,
    views::{BothOut, StateView},
};

/// Cards are never taken from a client.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct StartPuzzleRequest {
    /// Within a day of UTC's date. Without it: the newest unfinished puzzle, or else today's.
    #[schema(pattern = r"^puzzle_\d{4}-\d{2}-\d{2}$")]
    id: Option<String>,
    /// Whether finding a pair earns another move. Counts only if this request deals the puzzle.
    match_keeps_turn: Option<bool>,
    /// Counts only if this request deals the puzzle.
    when_both_out: Option<BothOut>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct StartedPuzzle {
    success: bool,
    /// Whether this request dealt it.
    is_new_puzzle: bool,
    #[serde(flatten)]
    #[schema(inline)]
    state: StateView,
}

/// Returns the couple's puzzle, and deals it if need be. Partners who ask at once get the same one.
#[utoipa::path(post, path = "/api/sync/memory-flip", tag = "Memory Flip",
    request_body = StartPuzzleRequest, responses(
    (status = 200, description = "The puzzle's state", body = StartedPuzzle),
    (status = 404, description = "`NO_COUPLE`")))]
pub(super) async fn start_puzzle(
    ctx: Context,
    caller: Caller,
    Body(request): Body<StartPuzzleRequest>,
) -> Result<Json<StartedPuzzle>> {
    let bad_id = || {
        let today = PuzzleId::on(ctx.now());
        Error::invalid(format!("`id` must be {today}, or that of the day before or after."))
    };
    let wanted = match &request.id {
        Some(id) => Wanted::Exactly(id.trim().parse().map_err(|_| bad_id())?),
        None => Wanted::Current,
    };
    let deal = Deal::new(&ctx, request.match_keeps_turn, request.when_both_out)?;

    let (profile, couple_id) =
        futures::join!(caller.profile(&ctx), couple_id_of(&ctx, &caller.uid));
    profile?.require_unsuspended(ctx.now())?;
    let wanted_puzzle =
        PuzzleRequest { uid: &caller.uid, couple_id: &couple_id?, wanted, deal: Some(&deal) };
    let seen = wanted_puzzle.look(&ctx).await.map_err(|error| match error.code() {
        errors::PUZZLE_NOT_FOUND => bad_id(),
        _ => error,
    })?;
    let is_new_puzzle = seen.stored.deal_id == deal.id;
    Ok(Json(StartedPuzzle { success: true, is_new_puzzle, state: seen.state() }))
}

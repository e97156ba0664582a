//! Running the timeouts on request.

use axum::Json;
use futures::future::try_join_all;
use parlor_core::{
    access::may,
    players::{Allowed, Caller},
};
use parlor_platform::{Code, Context, Result, store::Record};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    commits::{advance, sweep},
    errors,
    rules::PuzzleId,
    stored::{StoredPuzzle, couple_id_of},
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct TimeoutReport {
    /// How many puzzles time had changed since they were last saved.
    timed_out_puzzles: usize,
    /// Their ids. Couples share ids, so an operator may see one many times.
    advanced: Vec<String>,
}

/// Does now what the schedule does each minute: for the caller's puzzles, or everyone's for an admin.
#[utoipa::path(post, path = "/api/sync/memory-flip/timeout-check", tag = "Memory Flip",
    responses((status = 200, description = "The puzzles that were advanced", body = TimeoutReport)))]
pub(super) async fn check_timeouts(
    ctx: Context,
    operator: Result<Allowed<may::Manage>>,
    caller: Result<Caller>,
) -> Result<Json<TimeoutReport>> {
    let visited = match operator {
        Ok(_) => sweep(&ctx).await?.done,
        Err(error) if error.code() != Code::PERMISSION_DENIED => return Err(error),
        Err(_) => own_puzzles(&ctx, &caller?.uid).await?,
    };
    let advanced: Vec<String> = visited.iter().flatten().map(PuzzleId::to_string).collect();
    Ok(Json(TimeoutReport { timed_out_puzzles: advanced.len(), advanced }))
}

async fn own_puzzles(ctx: &Context, uid: &PlayerId) -> Result<Vec<Option<PuzzleId>>> {
    let couple_id = match couple_id_of(ctx, uid).await {
        Err(error) if error.code() == errors::NO_COUPLE => return Ok(Vec::new()),
        found => found?,
    };
    let now = ctx.now();
    let most_in_play = PuzzleId::in_play(now).count();
    let newest = StoredPuzzle::of_couple(ctx, &couple_id).first(most_in_play).await?;
    let behind = newest.iter().filter(|stored| stored.is_behind(now));
    let visits: Vec<_> = behind.map(|stored| advance(ctx, stored.key())).collect();
    try_join_all(visits).await
}

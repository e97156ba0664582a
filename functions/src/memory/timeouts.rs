//! Saving what has fallen due, so that players who are not looking are told.

use axum::Json;
use futures::future::try_join_all;
use parlor_platform::{
    Context, Error, Result,
    store::{Due, Key, Record, Sweep},
};
use parlor_rules::{PlayerId, memory::PuzzleId};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    Couple, StoredPuzzle, codes,
    couples::{clear_away, couple_id_of},
    puzzles::catch_up,
};
use crate::{
    players::{Caller, Operator},
    tables,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TimeoutReport {
    /// How many puzzles time had changed since they were last saved.
    timed_out_puzzles: usize,
    /// Their ids. Couples share ids, so an operator may see one many times.
    advanced: Vec<String>,
}

/// The scheduled run. It fails if any puzzle did, so that the failure is counted.
pub async fn on_schedule(ctx: Context) -> Result<()> {
    match sweep(&ctx).await?.failed {
        0 => Ok(()),
        failed => Err(Error::unavailable(format!("{failed} due items are left for the next run"))),
    }
}

/// Does now what the schedule does each minute: for the caller's puzzles, or everyone's for an operator.
#[utoipa::path(post, path = "/api/sync/memory-flip/timeout-check", tag = "Memory Flip",
    responses((status = 200, description = "The puzzles that were advanced", body = TimeoutReport)))]
pub async fn check_timeouts(
    ctx: Context,
    operator: Result<Operator>,
    caller: Result<Caller>,
) -> Result<Json<TimeoutReport>> {
    let visited = match operator {
        Ok(Operator) => sweep(&ctx).await?.done,
        Err(_) => own_puzzles(&ctx, &caller?.uid).await?,
    };
    let advanced: Vec<String> = visited.iter().flatten().map(PuzzleId::to_string).collect();
    Ok(Json(TimeoutReport { timed_out_puzzles: advanced.len(), advanced }))
}

async fn sweep(ctx: &Context) -> Result<Sweep<Option<PuzzleId>>> {
    let visit = async |ctx: Context, due: Due| match due.kind.as_str() {
        Couple::KIND => clear_away(&ctx, due.key()).await.map(|()| None),
        _ => advance(&ctx, due.key()).await,
    };
    ctx.sweep(tables::MEMORY, visit).await
}

async fn own_puzzles(ctx: &Context, uid: &PlayerId) -> Result<Vec<Option<PuzzleId>>> {
    let couple_id = match couple_id_of(ctx, uid).await {
        Err(error) if error.code() == codes::NO_COUPLE => return Ok(Vec::new()),
        found => found?,
    };
    let now = ctx.now();
    let most_in_play = PuzzleId::in_play(now).count();
    let newest = StoredPuzzle::of_couple(ctx, &couple_id).first(most_in_play).await?;
    let behind = newest.iter().filter(|stored| stored.is_behind(now));
    let visits: Vec<_> = behind.map(|stored| advance(ctx, stored.key())).collect();
    try_join_all(visits).await
}

/// Returns the puzzle's id if time had changed it.
async fn advance(ctx: &Context, key: Key) -> Result<Option<PuzzleId>> {
    Ok(catch_up(ctx, key).await?.and_then(|(puzzle, changed)| changed.then(|| puzzle.id())))
}

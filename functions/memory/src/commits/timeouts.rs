//! Saving what has fallen due, so that players who are not looking are told.

use parlor_platform::{
    Context, Result,
    store::{Due, Key, Record, Sweep},
};

use super::{leaving::delete_parted, puzzle::catch_up};
use crate::{rules::PuzzleId, stored::Couple, tables};

/// Returns, for each item that was due, the id of the puzzle that time had changed.
pub(crate) async fn sweep(ctx: &Context) -> Result<Sweep<Option<PuzzleId>>> {
    let visit = async |ctx: Context, due: Due| match due.kind.as_str() {
        Couple::KIND => delete_parted(&ctx, due.key()).await.map(|()| None),
        _ => advance(&ctx, due.key()).await,
    };
    ctx.sweep(tables::MEMORY, visit).await
}

/// Returns the puzzle's id if time had changed it.
pub(crate) async fn advance(ctx: &Context, key: Key) -> Result<Option<PuzzleId>> {
    Ok(catch_up(ctx, key).await?.and_then(|(puzzle, changed)| changed.then(|| puzzle.id())))
}

//! Deleting a player.
//!
//! One commit decides it: it checks that no money is at stake and swaps the profile for a
//! [`Departure`]. From then on the player can start nothing, so each area can erase its part at
//! its own pace. The departure stays due until all of them have.

use axum::Json;
use parlor_platform::{
    Context, Result,
    store::{Record, Tx},
};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    memory, notify,
    players::{self, Caller, Departure, Profile, documents},
    realtime, squares, sudoku, tables,
};

#[derive(Serialize, ToSchema)]
pub struct PlayerDeleted {
    /// Always true.
    success: bool,
}

/// Deletes the caller for good, and ends their games. Only their ledger is kept.
#[utoipa::path(delete, path = "/api/me", tag = "Players", responses(
    (status = 200, description = "The player is gone", body = PlayerDeleted),
    (status = 400, description = "`FAILED_PRECONDITION` with `balanceCents` or `boardIds`: there is a balance or a live stake")))]
pub async fn delete_me(ctx: Context, caller: Caller) -> Result<Json<PlayerDeleted>> {
    let departure = ctx.commit(async |tx| begin(&tx, &caller).await).await?;
    finish(&ctx, &departure).await?;
    Ok(Json(PlayerDeleted { success: true }))
}

/// Takes up the deletions whose request did not get to the end.
pub(super) async fn sweep(ctx: Context) -> Result<()> {
    let visits = ctx.sweep(tables::PLAYERS, async |ctx, due| {
        match ctx.get::<Departure>(due.key()).await? {
            Some(departure) => finish(&ctx, &departure).await,
            None => Ok(()),
        }
    });
    visits.await.map(drop)
}

async fn begin(tx: &Tx, caller: &Caller) -> Result<Departure> {
    let uid = &caller.uid;
    let (profile, earlier) = futures::try_join!(
        tx.load::<Profile>(Profile::key_of(uid)),
        tx.load::<Departure>(Departure::key_of(uid))
    )?;
    if profile.is_none() {
        return earlier.ok_or_else(players::gone);
    }
    squares::require_nothing_at_stake(tx, uid).await?;
    players::remove(tx, caller).await
}

async fn finish(ctx: &Context, departure: &Departure) -> Result<()> {
    if departure.is_finished() {
        return Ok(());
    }
    let uid = &departure.uid;
    // An area that fails must not keep the others from their work.
    let outcomes = futures::join!(
        Box::pin(sudoku::forget(ctx, uid)),
        Box::pin(squares::forget(ctx, uid)),
        Box::pin(memory::forget(ctx, uid)),
        Box::pin(documents::forget(ctx, uid)),
        Box::pin(notify::forget(ctx, uid)),
        Box::pin(realtime::forget(ctx, uid)),
    );
    <[Result<()>; 6]>::from(outcomes).into_iter().collect::<Result<()>>()?;
    ctx.commit(async |tx| match tx.load::<Departure>(departure.key()).await? {
        Some(stored) if stored == *departure => tx.put(&stored.finished()),
        _ => Ok(()),
    })
    .await
}

//! Ending, rating and removing the matches that nobody opens.

use parlor_platform::{
    Context, Result,
    store::{Change, Due, Record, Tx},
};

use crate::{
    commits::{catch_up, delete_match, review_unrated, settle},
    stored::{StoredMatch, Ticket},
    tables,
    views::push_views,
};

/// Settles and judges a match that the stream reports as completed.
pub(crate) async fn on_change(ctx: Context, change: Change) -> Result<()> {
    let Some(stored) = change.after::<StoredMatch>()? else { return Ok(()) };
    match stored.duel.pending_settlement() {
        Some(_) => catch_up(&ctx, &stored.id).await.map(drop),
        None => review_unrated(&ctx, &stored).await,
    }
}

/// Ends and settles the matches that are due, removes old lobbies, and takes abandoned tickets out
/// of the queue.
pub(crate) async fn sweep(ctx: Context) -> Result<()> {
    let visit = async |ctx: Context, due: Due| ctx.commit(async |tx| visit(&tx, &due).await).await;
    ctx.sweep(tables::SUDOKU, visit).await.map(drop)
}

async fn visit(tx: &Tx, due: &Due) -> Result<()> {
    if due.kind == Ticket::KIND {
        return tx.load::<Ticket>(due.key()).await.map(drop);
    }
    let Some(mut stored) = tx.load::<StoredMatch>(due.key()).await? else { return Ok(()) };
    if stored.expires_at().is_some_and(|expiry| expiry <= tx.now()) {
        return delete_match(tx, &stored).await;
    }
    settle(tx, &mut stored).await?;
    push_views(tx, stored.duel.status().is_over(), &stored);
    Ok(())
}

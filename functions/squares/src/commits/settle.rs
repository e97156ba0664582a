//! Bringing one board up to date with its game. The stream, the bus, the schedule and the
//! operator's cancel all come here, so any of them can finish what another began.

use parlor_platform::{Context, Error, Result, Unit, store::Tx};
use parlor_rules::money::Cents;

use crate::{
    rules::BoardStatus,
    stored::{StoredBoard, StoredGame, Win},
    switch::SWITCH,
};

/// Does all that is owed to a board: in one commit, unless there are many owners to refund.
pub(crate) async fn settle(ctx: &Context, id: &str) -> Result<StoredBoard> {
    loop {
        let stored = ctx.commit(async |tx| step(&tx, id).await).await?;
        if stored.board.status() != BoardStatus::Refunding {
            return Ok(stored);
        }
    }
}

async fn step(tx: &Tx, id: &str) -> Result<StoredBoard> {
    let mut stored = StoredBoard::load(tx, id).await?;
    if stored.board.status().is_settled() {
        return Ok(stored);
    }
    let game = StoredGame::load_unguarded(tx, &stored.game_id).await?;
    let paid_before = stored.board.payouts().len();
    let settled = stored.board.settle(&game.game, tx.now());
    if settled.map_err(|error| Error::internal(format!("{id}: {error}")))?.renew
        && SWITCH.is_on(tx.ctx())
    {
        stored.next_board_id = open_successor(tx, &stored).await?;
    }
    if !stored.board.payouts().is_empty() {
        game.note_payout(tx).await?;
    }
    stored.save(tx).await?;

    let payouts = &stored.board.payouts()[paid_before..];
    for win in payouts.iter().flat_map(|payout| Win::all_of(&stored, payout)) {
        tx.put(&win)?;
    }
    let paid: Cents =
        payouts.iter().flat_map(|payout| &payout.prizes).map(|prize| prize.amount).sum();
    if !paid.is_zero() {
        let ctx = tx.ctx().clone();
        tx.after_commit(async move { ctx.metric("PayoutCents", paid.get() as f64, Unit::Count) });
    }
    Ok(stored)
}

/// Opens nothing if the game turns out to have started after all.
async fn open_successor(tx: &Tx, full: &StoredBoard) -> Result<Option<String>> {
    let mut game = StoredGame::load(tx, &full.game_id).await?;
    let ctx = tx.ctx();
    let board = full.board.successor(&game.game, tx.now(), &mut ctx.rng());
    let created = board.map(|board| StoredBoard::create(tx, &ctx.new_id(), board, &mut game));
    Ok(created.transpose()?.map(|next| next.id))
}

//! Bringing one board up to date with its game. The stream, the bus, the schedule and the
//! operator's cancel all come here, so any of them can finish what another began.

use parlor_platform::{
    Context, Error, Result, Unit,
    store::{Change, Tx},
};
use parlor_rules::squares::{Board, BoardStatus, Cents};

use super::{StoredBoard, StoredGame, history::Win};

/// Draws a board that the stream says has sold out.
pub(super) async fn board_full(ctx: Context, change: Change) -> Result<()> {
    match change.after::<StoredBoard>()? {
        Some(stored) if stored.board.status() == BoardStatus::SoldOut => {
            settle(&ctx, &stored.id).await.map(drop)
        }
        _ => Ok(()),
    }
}

/// Does all that is owed to a board: in one commit, unless there are many owners to refund.
pub(super) async fn settle(ctx: &Context, id: &str) -> Result<StoredBoard> {
    loop {
        let (stored, paid) = ctx.commit(async |tx| step(&tx, id).await).await?;
        if !paid.is_zero() {
            ctx.metric("PayoutCents", paid.get() as f64, Unit::Count);
        }
        if stored.board.status() != BoardStatus::Refunding {
            return Ok(stored);
        }
    }
}

/// Returns the board, and the prizes that this step paid.
async fn step(tx: &Tx, id: &str) -> Result<(StoredBoard, Cents)> {
    let mut stored = StoredBoard::load(tx, id).await?;
    if stored.board.status().is_settled() {
        return Ok((stored, Cents::ZERO));
    }
    let game = StoredGame::read(tx.ctx(), &stored.game_id).await?.game;
    let paid_before = stored.board.payouts().len();
    let settled = stored.board.settle(&game, tx.now());
    if settled.map_err(|error| Error::internal(format!("{id}: {error}")))?.renew {
        stored.next_board_id = open_successor(tx, &stored).await?;
    }
    stored.save(tx).await?;

    let payouts = &stored.board.payouts()[paid_before..];
    for win in payouts.iter().flat_map(|payout| Win::all_of(&stored, payout)) {
        tx.put(&win)?;
    }
    let paid = payouts.iter().flat_map(|payout| &payout.prizes).map(|prize| prize.amount).sum();
    Ok((stored, paid))
}

/// Opens nothing if the game turns out to have started after all.
async fn open_successor(tx: &Tx, full: &StoredBoard) -> Result<Option<String>> {
    let mut game = StoredGame::load(tx, &full.game_id).await?;
    let (ctx, terms) = (tx.ctx(), full.board.terms().clone());
    let board = Board::open(terms, &game.game, tx.now(), &mut ctx.rng()).ok();
    let created = board.map(|board| StoredBoard::create(tx, &ctx.new_id(), board, &mut game));
    Ok(created.transpose()?.map(|next| next.id))
}

//! Taking a game's news round all its boards.
//!
//! The write that changes a game also notes that a round is owed, and the game stays due until
//! the round is over. So a lost event costs a minute, and a round outlives any one invocation.

use std::time::Duration;

use aws_lambda_events::eventbridge::EventBridgeEvent;
use chrono::TimeDelta;
use futures::{StreamExt, future::join_all, stream};
use parlor_platform::{
    Context, Result, Unit,
    store::{Due, Record, Tx},
};

use crate::{
    commits::{carry_out, settle},
    events::SquaresEvent,
    stored::{BoardListing, FailedBoard, Lease, Resolution, StoredBoard, StoredGame},
    tables,
};

const BOARDS_A_PAGE: u32 = 50;
const BOARDS_AT_ONCE: usize = 8;
/// No page is begun with less time left than this, or than twice what the page before took: on a
/// small function, a page is as slow as there are games whose rounds share the run.
const TIME_FOR_A_PAGE: Duration = Duration::from_secs(10);
/// How long a board may keep retrying before it is left for later.
const TIME_FOR_A_BOARD: Duration = Duration::from_secs(8);
/// Shorter than the schedule's minute, so that the run after a crash finds the round free.
const LEASE: TimeDelta = TimeDelta::seconds(30);
/// The alarm needs only one, and every one that is counted is read.
const MOST_DISPUTES_COUNTED: usize = 20;

/// The listings from `first` to `last` in one round.
#[derive(Clone, Copy)]
struct Page {
    version: u64,
    first: u32,
    last: u32,
}

pub(crate) async fn settle_boards(ctx: Context, event: EventBridgeEvent) -> Result<()> {
    let games = match serde_json::from_value(event.detail) {
        Ok(SquaresEvent::GameUpdated { game_id }) => vec![game_id],
        _ => {
            let swept = ctx.sweep(tables::SQUARES, visit).await;
            count_disputes(&ctx).await;
            swept?.done.into_iter().flatten().collect()
        }
    };
    let rounds: Vec<_> = games.iter().map(|game_id| make_round(&ctx, game_id)).collect();
    join_all(rounds).await.into_iter().collect()
}

/// Keeps the alarm up for as long as a game is disputed. It counts what is stored, so a count that
/// is lost or fails is made again a minute later.
async fn count_disputes(ctx: &Context) {
    let disputed = ctx.lookup_by_status::<StoredGame>(StoredGame::DISPUTED);
    match disputed.first(MOST_DISPUTES_COUNTED).await {
        Ok(games) if games.is_empty() => {}
        Ok(games) => ctx.metric("DisputedGames", games.len() as f64, Unit::Count),
        // DynamoDB refuses to read a new index until it has filled it.
        Err(error) => tracing::warn!(%error, "the disputed games could not be counted"),
    }
}

/// Handles a due item. A game that is owed a round is returned, to get what is left of the run.
async fn visit(ctx: Context, due: Due) -> Result<Option<String>> {
    let key = due.key();
    let id = key.pk.split_once('#').map_or("", |(_, id)| id);
    match due.kind.as_str() {
        StoredGame::KIND => {
            let game = ctx.commit(async |tx| StoredGame::load(&tx, id).await).await?;
            return Ok(game.round.map(|_| game.id));
        }
        StoredBoard::KIND => drop(settle(&ctx, id).await?),
        Resolution::KIND => {
            let Some(resolution) = ctx.get::<Resolution>(due.key()).await? else { return Ok(None) };
            carry_out(&ctx, resolution).await?;
        }
        FailedBoard::KIND => {
            let Some(failed) = ctx.get::<FailedBoard>(due.key()).await? else { return Ok(None) };
            settle(&ctx, id).await?;
            // A failure that was noted meanwhile is not struck off with this one.
            ctx.commit(async |tx| match tx.load::<FailedBoard>(due.key()).await? {
                Some(same) if same == failed => tx.delete(&same),
                _ => Ok(()),
            })
            .await?;
        }
        kind => tracing::error!(kind, %key, "nothing settles this kind of item"),
    }
    Ok(None)
}

async fn make_round(ctx: &Context, game_id: &str) -> Result<()> {
    let worker = ctx.new_id();
    let mut done = None;
    let mut needed = TIME_FOR_A_PAGE;
    while let Some(page) =
        ctx.commit(async |tx| turn_page(&tx, game_id, &worker, done, needed).await).await?
    {
        let time_before = ctx.time_left();
        let ids = BoardListing::ids(ctx, game_id, page.first..=page.last).await?;
        let visits: Vec<_> = ids.iter().map(|id| settle_or_defer(ctx, id)).collect();
        let outcomes: Vec<_> =
            stream::iter(visits).buffer_unordered(BOARDS_AT_ONCE).collect().await;
        outcomes.into_iter().collect::<Result<()>>()?;
        done = Some(page);
        needed = TIME_FOR_A_PAGE.max(time_before.saturating_sub(ctx.time_left()) * 2);
    }
    Ok(())
}

/// Notes the page that is `done`, and takes the next if there is one, time for it, and no other taker.
async fn turn_page(
    tx: &Tx,
    game_id: &str,
    worker: &str,
    done: Option<Page>,
    needed: Duration,
) -> Result<Option<Page>> {
    let mut game = StoredGame::load(tx, game_id).await?;
    let Some(round) = &mut game.round else { return Ok(None) };
    if let Some(done) = done.filter(|done| done.version == round.version) {
        round.next = round.next.max(done.last + 1);
    }
    let is_anothers = |lease: &Lease| lease.worker != worker && tx.now() < lease.until;

    let mut page = None;
    if round.next >= game.boards {
        game.round = None;
    } else if !round.lease.as_ref().is_some_and(is_anothers) {
        let last = game.boards.min(round.next.saturating_add(BOARDS_A_PAGE)) - 1;
        page = (tx.ctx().time_left() >= needed).then_some(Page {
            version: round.version,
            first: round.next,
            last,
        });
        round.lease = page.map(|_| Lease { worker: worker.to_owned(), until: tx.now() + LEASE });
    }
    tx.put(&game)?;
    Ok(page)
}

async fn settle_or_defer(ctx: &Context, board_id: &str) -> Result<()> {
    let briefly = ctx.with_timeout(ctx.time_left().min(TIME_FOR_A_BOARD));
    let Err(error) = settle(&briefly, board_id).await else { return Ok(()) };
    tracing::error!(%error, board_id, "a board could not be settled, and will be tried again");
    let failed = FailedBoard { board_id: board_id.to_owned(), since: ctx.now() };
    ctx.commit(async |tx| {
        tx.load::<FailedBoard>(failed.key()).await?;
        tx.put(&failed)
    })
    .await
}

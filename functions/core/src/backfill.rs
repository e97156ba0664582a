//! The function that carries out the areas' backfills.
//!
//! A rollback lets older code write again, so a backfill must then start afresh. A release that does
//! not know a backfill strikes its mark out. A release without this function removes the function,
//! and the one that is made later has another name, which the marks record.

use std::{sync::OnceLock, time::Duration};

use chrono::TimeDelta;
use futures::{StreamExt, TryStreamExt, future::join_all, stream};
use parlor_platform::{
    Context, Function, Handler, Result,
    store::{Kind, Page, Record, Row},
};

use crate::area::{Area, Areas, Backfill, BackfillMark, PersonalData, each};

/// A backfill waits this long, until the deployment has replaced all the older code.
const WAIT_FOR_DEPLOYMENT: TimeDelta = TimeDelta::minutes(15);
const ITEMS_PER_PAGE: u16 = 100;
const ITEMS_AT_ONCE: usize = 8;
/// No page is begun with less time left than this. The next run goes on from there.
const RESERVE: Duration = Duration::from_secs(30);

pub(crate) const fn area<A: Areas>() -> Area {
    Area::storing(const { &[Kind::of::<BackfillMark>()] }, PersonalData::NONE)
        .functions(const { &[function::<A>()] })
}

const fn function<A: Areas>() -> Function {
    let handler =
        Handler::Event(|ctx, _| Box::pin(run(ctx, each!(A, backfills).flatten().collect())));
    Function { name: "backfill", handler }
}

/// Once this is set, an instance has nothing more to read.
#[derive(Default)]
struct AllDone(OnceLock<()>);

async fn run(ctx: Context, mut backfills: Vec<&Backfill>) -> Result<()> {
    let all_done = ctx.cached(AllDone::default);
    if all_done.0.get().is_some() {
        return Ok(());
    }
    for mark in ctx.query::<BackfillMark>(BackfillMark::PARTITION).all().await? {
        let is_known = backfills.iter().any(|backfill| backfill.name == mark.name);
        if !is_known || mark.installation != installation(&ctx) {
            ctx.commit(async |tx| match tx.load::<BackfillMark>(mark.key()).await? {
                Some(stored) if stored.installation == mark.installation => tx.delete(&stored),
                _ => Ok(()),
            })
            .await?;
        } else if mark.is_done {
            backfills.retain(|backfill| backfill.name != mark.name);
        }
    }
    // One that fails must not keep the others from their work.
    let outcomes =
        join_all(backfills.iter().map(|backfill| go_on(&ctx, backfill)).collect::<Vec<_>>()).await;
    if outcomes.into_iter().try_fold(true, |all, is_done| is_done.map(|is_done| all && is_done))? {
        all_done.0.get_or_init(|| ());
    }
    Ok(())
}

fn installation(ctx: &Context) -> &str {
    ctx.setting("AWS_LAMBDA_FUNCTION_NAME").unwrap_or_default()
}

/// Does as many pages as there is time for, and returns whether that was the last.
async fn go_on(ctx: &Context, backfill: &Backfill) -> Result<bool> {
    let new = BackfillMark {
        name: backfill.name.to_owned(),
        installation: installation(ctx).to_owned(),
        starts_at: ctx.now()
            + if backfill.starts_at_once { TimeDelta::zero() } else { WAIT_FOR_DEPLOYMENT },
        cursor: None,
        is_done: false,
    };
    let mut mark = ctx.create(&new).await?;
    while !mark.is_done && mark.starts_at <= ctx.now() && ctx.time_left() >= RESERVE {
        let Page { items, cursor } =
            ctx.scan(backfill.table, mark.cursor.as_deref(), ITEMS_PER_PAGE).await?;
        let visits: Vec<_> = items.iter().map(|row| visit(ctx, backfill, row)).collect();
        stream::iter(visits).buffer_unordered(ITEMS_AT_ONCE).try_collect::<()>().await?;

        let next = BackfillMark { is_done: cursor.is_none(), cursor, ..mark.clone() };
        let moved = ctx.commit(async |tx| match tx.load::<BackfillMark>(mark.key()).await? {
            // A run that overlaps this one has got further.
            Some(stored) if stored != mark => Ok(stored),
            Some(_) => tx.put(&next).map(|()| next.clone()),
            None => tx.put(&new).map(|()| new.clone()),
        });
        mark = moved.await?;
    }
    Ok(mark.is_done)
}

/// A damaged item raises the alarm, and holds up no other.
async fn visit(ctx: &Context, backfill: &Backfill, row: &Row) -> Result<()> {
    match (backfill.visit)(ctx, row).await {
        Err(error) if error.is_damage() => {
            tracing::error!(%error, backfill = backfill.name, "an item was passed over");
            Ok(())
        }
        outcome => outcome,
    }
}

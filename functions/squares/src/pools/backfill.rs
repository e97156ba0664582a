//! Bringing the pools of release 0.2.0 up to date.
//!
//! It kept the name of a player who had paid and then released all their squares, with no line by which
//! their deletion could find it. And its pools are not due for their hosts' reminders.

use parlor_core::{
    area::Backfill,
    players::{Profile, mentions},
};
use parlor_platform::{
    Context, Result,
    store::{Record, Row},
};
use parlor_rules::PlayerId;

use super::stored::{Membership, StoredPool};
use crate::tables;

const UPDATE_POOLS: Backfill = Backfill {
    name: "update-pools",
    table: tables::POOLS,
    visit: |ctx, row| Box::pin(update(ctx, row)),
    starts_at_once: false,
};

/// The later one picks up what old code wrote behind the first.
pub(super) const BACKFILLS: &[Backfill] =
    &[Backfill { name: "update-pools-early", starts_at_once: true, ..UPDATE_POOLS }, UPDATE_POOLS];

async fn update(ctx: &Context, row: &Row) -> Result<()> {
    let Some(seen) = row.open::<StoredPool>()? else { return Ok(()) };
    for uid in seen.pool.everyone().filter(|it| it.squares.is_empty()).filter_map(|it| it.uid()) {
        list_or_forget(ctx, uid, &seen).await?;
    }
    if seen.next_deadline().is_none() {
        return Ok(());
    }
    ctx.commit(async |tx| match tx.load::<StoredPool>(row.key()).await? {
        Some(stored) => tx.rewrite(&stored),
        None => Ok(()),
    })
    .await
}

async fn list_or_forget(ctx: &Context, uid: &PlayerId, seen: &StoredPool) -> Result<()> {
    let line = Membership::new(uid, seen);
    let exists = ctx.commit(async |tx| {
        let (profile, listed) = futures::try_join!(
            tx.load::<Profile>(Profile::key_of(uid)),
            tx.load::<Membership>(line.key())
        )?;
        if profile.is_some() && listed.is_none() {
            tx.put(&line)?;
        }
        Ok(profile.is_some())
    });
    if exists.await? {
        return Ok(());
    }
    ctx.commit(async |tx| mentions::forget_in(&tx, uid, &line).await).await
}

//! The pools' part in exporting, deleting and renaming a player.

use futures::future::try_join_all;
use parlor_platform::{
    Context, Result,
    store::{Page, Paging, Record},
};
use parlor_rules::{PlayerId, squares::pool::PoolStatus};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    commits::Visit,
    stored::{Hosting, Membership, PoolGame, StoredPool},
    views::{PoolView, Reader},
};
use crate::{
    area::{ExportPart, PersonalData, Section, Walk, json},
    players::{FORMER_PLAYER, Profile},
};

pub const PERSONAL_DATA: PersonalData = PersonalData::new(
    &[Section::new::<PoolsExport>("pools", |ctx, uid, part| json(export(ctx, uid, part)))],
    |ctx, uid| Box::pin(forget(ctx, uid)),
)
.on_rename(Walk {
    name: "rename-in-pools",
    step: |ctx, uid, cursor| Box::pin(rename(ctx, uid, cursor)),
});

/// A full pool is up to 70 KB of an export.
const POOLS_PER_PAGE: i64 = 5;
const POOLS_PER_STEP: usize = 20;

/// The pools that a player hosts or is in, newest first.
#[derive(Serialize, ToSchema)]
pub struct PoolsExport(Vec<PoolView>);

async fn export(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<PoolsExport> {
    let reader = Reader { uid: Some(uid), has_link: !part.is_for_operator };
    let page = async |paging| PoolView::page(ctx, uid, reader, &paging).await;
    part.list("pools", POOLS_PER_PAGE, page).await.map(PoolsExport)
}

/// It can be cut off and called again: a pool leaves the player's list in the commit that forgets them.
async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    loop {
        let lines = Membership::of_player(ctx, uid).first(POOLS_PER_STEP).await?;
        if lines.is_empty() {
            return ctx.delete_all::<Hosting>(&Hosting::key_of(uid).pk).await;
        }
        try_join_all(lines.iter().map(|line| forget_in(ctx, uid, line)).collect::<Vec<_>>())
            .await?;
    }
}

pub async fn forget_in(ctx: &Context, uid: &PlayerId, line: &Membership) -> Result<()> {
    ctx.commit(async |tx| {
        let (listed, found) = futures::try_join!(
            tx.load::<Membership>(line.key()),
            tx.load::<StoredPool>(StoredPool::key_of(&line.pool_id))
        )?;
        if let Some(line) = listed {
            tx.delete(&line)?;
        }
        let Some(loaded) = found else { return Ok(()) };
        let forget = |stored: &mut StoredPool, _: &_| {
            stored.pool.forget(uid, FORMER_PLAYER);
            if stored.is_hosted_by(uid) {
                forget_host(stored);
            }
            Ok(())
        };
        Visit::following(&tx, loaded).await?.apply(&tx, forget).await.map(drop)
    })
    .await
}

/// A drawn pool on a listed game needs no host to finish, and what is decided stays won.
fn forget_host(stored: &mut StoredPool) {
    let needs_host =
        stored.pool.status() == PoolStatus::Open || matches!(stored.game, PoolGame::Own(_));
    if needs_host && !stored.pool.has_results() {
        stored.pool.cancel().ok();
    }
    stored.host = None;
    stored.note = None;
}

async fn rename(ctx: &Context, uid: &PlayerId, cursor: Option<String>) -> Result<Option<String>> {
    let paging = Paging { limit: Some(POOLS_PER_STEP as i64), cursor };
    let Page { items, cursor } = Membership::of_player(ctx, uid).page(&paging).await?;
    try_join_all(items.iter().map(|line| rename_in(ctx, uid, &line.pool_id)).collect::<Vec<_>>())
        .await?;
    Ok(cursor)
}

/// The profile is read after the pool, and is not guarded. A later rename walks the pools again.
async fn rename_in(ctx: &Context, uid: &PlayerId, pool_id: &str) -> Result<()> {
    ctx.commit(async |tx| {
        let found = tx.load::<StoredPool>(StoredPool::key_of(pool_id)).await?;
        let Some((mut stored, profile)) =
            found.zip(ctx.get::<Profile>(Profile::key_of(uid)).await?)
        else {
            return Ok(());
        };
        stored.change(|stored| {
            stored.pool.rename(uid, &profile.display_name);
            if let Some(host) = stored.host.as_mut().filter(|host| host.uid == *uid) {
                host.name = profile.display_name;
            }
        });
        tx.put(&stored)
    })
    .await
}

//! The pools' part in exporting, deleting and renaming a player.

use parlor_core::{
    area::{ExportPart, PersonalData, Section, Walk, json},
    players::{
        FORMER_PLAYER, Profile,
        mentions::{self, Mention},
    },
};
use parlor_platform::{
    Context, Result,
    store::{Key, Query, Tx},
};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    commits::LoadedPool,
    stored::{Hosting, Membership, PoolGame, StoredPool},
    views::{PoolView, Reader},
};
use crate::rules::pool::PoolStatus;

pub(super) const PERSONAL_DATA: PersonalData = PersonalData::new(
    &[Section::new::<PoolsExport>("pools", |ctx, uid, part| json(export(ctx, uid, part)))],
    |ctx, uid| Box::pin(forget(ctx, uid)),
)
.on_rename(Walk {
    name: "rename-in-pools",
    step: |ctx, uid, cursor| Box::pin(mentions::rename_page::<Membership>(ctx, uid, cursor)),
});

/// A full pool is up to 70 KB of an export.
const POOLS_PER_PAGE: i64 = 5;

/// The pools that a player hosts or is in, newest first.
#[derive(Serialize, ToSchema)]
pub(super) struct PoolsExport(Vec<PoolView>);

async fn export(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<PoolsExport> {
    let reader = Reader { uid: Some(uid), has_link: !part.is_for_operator };
    let page = async |paging| PoolView::page(ctx, uid, reader, &paging).await;
    part.list("pools", POOLS_PER_PAGE, page).await.map(PoolsExport)
}

async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    mentions::forget_all::<Membership>(ctx, uid).await?;
    ctx.delete_all::<Hosting>(&Hosting::key_of(uid).pk).await
}

impl Mention for Membership {
    type Item = StoredPool;
    const RENAMED_AT_ONCE: i64 = 20;

    fn list<'a>(ctx: &'a Context, uid: &PlayerId) -> Query<'a, Self> {
        Self::of_player(ctx, uid)
    }

    fn item_key(&self) -> Key {
        StoredPool::key_of(&self.pool_id)
    }

    async fn forget(tx: &Tx, uid: &PlayerId, saved: StoredPool) -> Result<()> {
        let forget = |stored: &mut StoredPool, _: &_| {
            stored.pool.forget(uid, FORMER_PLAYER);
            if stored.is_hosted_by(uid) {
                forget_host(stored);
            }
            Ok(())
        };
        LoadedPool::following(tx, saved).await?.apply(tx, forget).await.map(drop)
    }

    fn rename(tx: &Tx, mut stored: StoredPool, profile: Profile) -> Result<()> {
        stored.change(|stored| {
            stored.pool.rename(&profile.uid, &profile.display_name);
            if let Some(host) = stored.host.as_mut().filter(|host| host.uid == profile.uid) {
                host.name = profile.display_name;
            }
        });
        tx.put(&stored)
    }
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

//! Pools, as an operator reviews and removes them.

use axum::{Json, extract::Path};
use parlor_core::{
    access::{Act, Why, may},
    players::{Allowed, Profile},
};
use parlor_platform::{
    Context, Error, Result,
    http::Params,
    store::{Page, Paging},
};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use super::reading::within_bounds;
use crate::pools::{
    commits::unfollow,
    pushes,
    stored::{Follower, ID_LENGTH, StoredPool},
    views::{PoolView, Reader},
};

#[derive(Serialize, ToSchema)]
pub(super) struct PoolDeleted {
    /// Always true.
    success: bool,
}

/// The pools that a player hosts or is in, newest first, without their codes.
#[utoipa::path(get, path = "/api/admin/users/{uid}/pools", tag = "Operator", params(("uid" = String, Path), Paging),
    responses((status = 200, description = "A page of pools", body = Page<PoolView>)))]
pub(super) async fn list_player_pools(
    ctx: Context,
    _: Allowed<may::Read>,
    Path(uid): Path<String>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<PoolView>>> {
    let Profile { uid, .. } = Profile::read(&ctx, &PlayerId::new(uid)).await?;
    PoolView::page(&ctx, &uid, Reader { uid: Some(&uid), has_link: false }, &within_bounds(paging)?)
        .await
        .map(Json)
}

/// Any pool, without its code.
#[utoipa::path(get, path = "/api/admin/pools/{id}", tag = "Operator", params(("id" = String, Path)),
    responses((status = 200, description = "The pool", body = PoolView)))]
pub(super) async fn review_pool(
    ctx: Context,
    _: Allowed<may::Read>,
    Path(id): Path<String>,
) -> Result<Json<PoolView>> {
    let found = ctx.get::<StoredPool>(StoredPool::key_of(&id)).await?;
    let live = found.filter(|it| ctx.now() < it.expires_at);
    let reader = Reader { uid: None, has_link: false };
    let mut views = PoolView::as_saved(&ctx, Vec::from_iter(live), reader).await?;
    views.pop().map(Json).ok_or_else(|| Error::not_found("There is no such pool."))
}

/// Removes a pool for everyone. It is safe to repeat.
#[utoipa::path(delete, path = "/api/admin/pools/{id}", tag = "Operator", params(("id" = String, Path), Why),
    responses((status = 200, description = "There is no such pool now", body = PoolDeleted)))]
pub(super) async fn delete_pool(
    ctx: Context,
    operator: Allowed<may::Moderate>,
    Path(id): Path<String>,
    Why(reason): Why,
) -> Result<Json<PoolDeleted>> {
    if id.len() != ID_LENGTH || !id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(Error::not_found("No pool can have this id."));
    }
    let act = Act::new("pool.delete", "pool", &id).because(reason.as_ref());
    ctx.commit(async |tx| {
        if let Some(stored) = tx.load::<StoredPool>(StoredPool::key_of(&id)).await? {
            tx.delete(&stored)?;
            if let Some(line) = Follower::of(&stored) {
                unfollow(&tx, &line).await?;
            }
        }
        operator.log(&tx, act.clone()).await
    })
    .await?;
    pushes::tell(&ctx, id).await?;
    Ok(Json(PoolDeleted { success: true }))
}

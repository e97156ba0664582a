//! Hearing no more of one pool.

use axum::{Json, extract::Path};
use parlor_core::{
    mute::Mute,
    players::{self, ExistingCaller},
};
use parlor_platform::{Code, Context, Result, http::Body};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::answer::read;
use crate::pools::notifications::topic;

#[derive(Deserialize, ToSchema)]
pub(super) struct MutePoolRequest {
    /// True unless given.
    muted: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct PoolMute {
    /// Whether the pool's news is kept from the caller's inbox and phones.
    muted: bool,
}

/// Whether the caller has muted a pool.
#[utoipa::path(get, path = "/api/pools/{code}/mute", tag = "Pools", params(("code" = String, Path)),
    responses((status = 200, description = "The caller's choice", body = PoolMute)))]
pub(super) async fn get_pool_mute(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Path(code): Path<String>,
) -> Result<Json<PoolMute>> {
    let stored = read(&ctx, &code, Some(&caller.uid)).await?.stored;
    Ok(Json(PoolMute { muted: Mute::is_on(&ctx, &caller.uid, &topic(&stored.id)).await? }))
}

/// Keeps a pool's news from the caller's inbox and phones, or lets it through again. Nobody else can tell.
#[utoipa::path(post, path = "/api/pools/{code}/mute", tag = "Pools", params(("code" = String, Path)),
    request_body = MutePoolRequest,
    responses((status = 200, description = "The caller's choice", body = PoolMute),
        (status = 400, description = "`FAILED_PRECONDITION`: the caller is not in the pool")))]
pub(super) async fn mute_pool(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Path(code): Path<String>,
    Body(request): Body<MutePoolRequest>,
) -> Result<Json<PoolMute>> {
    let muted = request.muted.unwrap_or(true);
    let stored = read(&ctx, &code, Some(&caller.uid)).await?.stored;
    let topic = topic(&stored.id);
    ctx.commit(async |tx| {
        players::require(&tx, &caller).await?;
        if !muted {
            Mute::turn_off(&tx, &caller.uid, &topic).await
        } else if stored.members().contains(&caller.uid) {
            Mute::turn_on(&tx, &caller.uid, &topic).await
        } else {
            Err(Code::FAILED_PRECONDITION
                .because("You are not in this pool, so it sends you nothing to mute."))
        }
    })
    .await?;
    Ok(Json(PoolMute { muted }))
}

//! Looking at pools.

use axum::{
    Json,
    extract::Path,
    http::{HeaderMap, header::AUTHORIZATION},
};
use parlor_core::players::ExistingCaller;
use parlor_platform::{
    Context, Result,
    http::Params,
    store::{Page, Paging},
};

use super::answer::{Answer, answer, read};
use crate::pools::{
    pushes,
    stored::Membership,
    views::{PoolView, Reader},
};

/// A full pool can be 70 KB of JSON.
const LARGEST_PAGE: i64 = 30;

/// Pages no larger than an answer has room for.
pub(super) fn within_bounds(paging: Paging) -> Result<Paging> {
    Ok(Paging { limit: Some(LARGEST_PAGE.min(paging.size()? as i64)), ..paging })
}

/// The pools that the caller hosts or is in, newest first, up to 30 to a page.
#[utoipa::path(get, path = "/api/pools", tag = "Pools", params(Paging),
    responses((status = 200, description = "A page of pools, which may be a minute behind", body = Page<PoolView>)))]
pub(super) async fn list_pools(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<PoolView>>> {
    let reader = Reader { uid: Some(&caller.uid), has_link: true };
    let Page { mut items, cursor } =
        Membership::page(&ctx, &caller.uid, &within_bounds(paging)?).await?;
    items.retain(|stored| stored.members().contains(&caller.uid));
    Ok(Json(Page { items: PoolView::as_saved(&ctx, items, reader).await?, cursor }))
}

/// A pool, for anyone who has its code. Its host and its players can also give its `poolId`.
#[utoipa::path(get, path = "/api/pools/{code}", tag = "Pools", security((), ("bearer" = [])), params(("code" = String, Path)),
    responses((status = 200, description = "The pool", body = PoolView)))]
pub(super) async fn get_pool(
    ctx: Context,
    headers: HeaderMap,
    caller: Result<ExistingCaller>,
    Path(code): Path<String>,
) -> Answer {
    let caller = headers.contains_key(AUTHORIZATION).then_some(caller).transpose()?;
    let uid = caller.as_ref().map(|ExistingCaller(caller)| &caller.uid);
    answer(&ctx, read(&ctx, &code, uid).await?, uid)
}

/// A pool. The next change of it or its game is pushed, once, to the socket that `X-Socket-Id` names,
/// or without that header to all of the caller's.
#[utoipa::path(post, path = "/api/pools/{code}/watch", tag = "Pools", params(("code" = String, Path)),
    responses((status = 200, description = "The pool", body = PoolView)))]
pub(super) async fn watch_pool(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Path(code): Path<String>,
) -> Answer {
    let uid = Some(&caller.uid);
    pushes::watch(&ctx, &caller.uid, &read(&ctx, &code, uid).await?.stored).await?;
    answer(&ctx, read(&ctx, &code, uid).await?, uid)
}

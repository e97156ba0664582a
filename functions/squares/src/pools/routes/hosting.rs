//! What only a pool's host does.

use axum::{extract::Path, http::HeaderMap};
use parlor_core::{players::Caller, precondition::Precondition};
use parlor_platform::{Code, Context, Error, Result, http::Body};
use parlor_rules::Time;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    answer::{Answer, as_host, with_new_link},
    opening::FURTHEST_START,
};
use crate::{
    commits::apply_score,
    pools::{
        errors::refusal,
        stored::{PoolGame, StoredPool},
        views::PoolView,
    },
    routes::ScoreRequest,
    rules::{
        CANCEL_AFTER, GameStatus, Report,
        pool::{PoolError, PoolStatus},
    },
};

#[derive(Deserialize, ToSchema)]
pub(super) struct LockPoolRequest {
    /// True unless given.
    locked: Option<bool>,
}

/// Draws the numbers now, with the squares that are taken.
#[utoipa::path(post, path = "/api/pools/{code}/draw", tag = "Pools", params(("code" = String, Path)),
    responses((status = 200, description = "The pool", body = PoolView),
        (status = 400, description = "`POOL_CLOSED`: it is cancelled. `FAILED_PRECONDITION`: it is empty")))]
pub(super) async fn draw_pool(ctx: Context, caller: Caller, Path(code): Path<String>) -> Answer {
    as_host(&ctx, &caller, &code, |stored, tx| stored.pool.draw(tx.now()).map_err(refusal)).await
}

/// While a pool is locked, only its host can take and release squares.
#[utoipa::path(post, path = "/api/pools/{code}/lock", tag = "Pools", params(("code" = String, Path)),
    request_body = LockPoolRequest,
    responses((status = 200, description = "The pool", body = PoolView)))]
pub(super) async fn lock_pool(
    ctx: Context,
    caller: Caller,
    Path(code): Path<String>,
    Body(request): Body<LockPoolRequest>,
) -> Answer {
    as_host(&ctx, &caller, &code, |stored, _| {
        stored.is_locked = request.locked.unwrap_or(true);
        Ok(())
    })
    .await
}

/// Calls the pool off. Nobody then owes or wins anything.
#[utoipa::path(post, path = "/api/pools/{code}/cancel", tag = "Pools", params(("code" = String, Path)),
    responses((status = 200, description = "The pool", body = PoolView),
        (status = 400, description = "`FAILED_PRECONDITION`: it is finished")))]
pub(super) async fn cancel_pool(ctx: Context, caller: Caller, Path(code): Path<String>) -> Answer {
    as_host(&ctx, &caller, &code, |stored, _| stored.pool.cancel().map_err(refusal)).await
}

/// Sets the score of a pool's own game. It counts at once, and another one corrects it.
#[utoipa::path(put, path = "/api/pools/{code}/score", tag = "Pools",
    params(("code" = String, Path), ("If-Match" = Option<String>, Header, description = "The `etag` of the game that was edited")),
    request_body = ScoreRequest,
    responses((status = 200, description = "The pool", body = PoolView),
        (status = 400, description = "`POOL_CLOSED`: it is cancelled. `FAILED_PRECONDITION`: the game is listed"),
        (status = 412, description = "`FAILED_PRECONDITION`: the game has a newer score")))]
pub(super) async fn set_pool_score(
    ctx: Context,
    caller: Caller,
    Path(code): Path<String>,
    headers: HeaderMap,
    Body(request): Body<ScoreRequest>,
) -> Answer {
    let (report, precondition) = (request.report(), Precondition::of(&headers));
    as_host(&ctx, &caller, &code, |stored, tx| {
        score(stored, report.as_ref().map_err(Error::clone)?, &precondition, tx.now())
    })
    .await
}

fn score(
    stored: &mut StoredPool,
    report: &Report,
    precondition: &Precondition,
    now: Time,
) -> Result<()> {
    let PoolGame::Own(mut own) = stored.game.clone() else {
        return Err(Code::FAILED_PRECONDITION
            .because("This pool's game is listed, and follows the scoreboard."));
    };
    match (stored.pool.status(), report.status() == GameStatus::Cancelled) {
        (PoolStatus::Cancelled, false) => return Err(refusal(PoolError::Closed)),
        (PoolStatus::Finished, true) => return Err(refusal(PoolError::Finished)),
        _ => {}
    }
    let before = own.score_tag();
    own.game.allow_more_time(now);
    apply_score(&mut own, report, precondition, now)?;
    if own.score_tag() == before {
        return Ok(());
    }
    if own.game.start() > (stored.expires_at - CANCEL_AFTER).min(now + FURTHEST_START) {
        return Err(Error::invalid(
            "`startTime` must be within a year, and at least a week before the pool expires.",
        ));
    }
    if own.game.is_cancelled() {
        stored.pool.cancel().map_err(refusal)?;
    }
    stored.game = PoolGame::Own(own);
    stored.follow_own_game(now);
    Ok(())
}

/// Gives the pool a new code, and the old link leads nowhere. A repeat with the old code replaces nothing.
#[utoipa::path(post, path = "/api/pools/{code}/code", tag = "Pools", params(("code" = String, Path)),
    responses((status = 200, description = "The pool", body = PoolView)))]
pub(super) async fn replace_pool_code(
    ctx: Context,
    caller: Caller,
    Path(code): Path<String>,
) -> Answer {
    with_new_link(&ctx, &caller, &code, |_, _| Ok(())).await
}

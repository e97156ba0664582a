//! What a host does about one of the pool's people.

use axum::extract::Path;
use parlor_core::players::{Caller, DisplayName};
use parlor_platform::{Code, Context, Error, Result, http::Body, store::Tx};
use parlor_rules::PlayerId;
use serde::Deserialize;
use utoipa::ToSchema;

use super::answer::{Answer, as_host, with_new_link};
use crate::{
    pools::{errors::refusal, views::PoolView},
    rules::{SQUARES, pool::Pool},
};

/// More than a pool has ever listed.
const MOST_HOLDERS: usize = 200;

/// Names one of the pool's `people`.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct MarkPaidRequest {
    /// As `people` has it.
    name: Option<String>,
    /// In place of `name`, for a player.
    uid: Option<String>,
    /// In place of `name`, for anyone. Unlike a name, it never changes.
    holder: Option<String>,
    /// True unless given. False takes the last payment back, and keeps what was paid before it.
    paid: Option<bool>,
    /// In place of `paid`: all that they have paid, less what they got back. A whole number of squares.
    paid_cents: Option<u64>,
    /// What the host saw them owe. With it, no square that they have taken since is marked as paid.
    owes_cents: Option<u64>,
}

/// Names one of the pool's `people`.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct CorrectNameRequest {
    /// As `people` has it.
    name: Option<String>,
    /// In place of `name`, for a player.
    uid: Option<String>,
    /// In place of `name`, for anyone. Unlike a name, it never changes.
    holder: Option<String>,
    #[schema(value_type = String, min_length = 1, max_length = 50)]
    new_name: DisplayName,
}

/// Names one of the pool's `people`, or several.
#[derive(Deserialize, ToSchema)]
pub(super) struct RemovePeopleRequest {
    /// As `people` has it.
    name: Option<String>,
    /// In place of `name`, for a player.
    uid: Option<String>,
    /// In place of `name`, for anyone. Unlike a name, it never changes.
    holder: Option<String>,
    /// In place of `name`: the `holder` of each. None of them can pass the new link to another.
    #[schema(max_items = 200)]
    holders: Option<Vec<String>>,
}

/// The place in [`Pool::everyone`] of whom a request names. A player's holder is their uid.
fn place_of(pool: &Pool, holder: Option<&String>, name: Option<&String>) -> Option<usize> {
    match holder {
        Some(holder) => pool.place_of_holder(&PlayerId::new(holder)),
        None => pool.called(name?),
    }
}

fn nobody() -> Error {
    Error::invalid("`name`, `uid` or `holder` must be that of one of the pool's `people`.")
}

/// Notes what somebody has paid the host.
#[utoipa::path(post, path = "/api/pools/{code}/paid", tag = "Pools", params(("code" = String, Path)),
    request_body = MarkPaidRequest,
    responses((status = 200, description = "The pool", body = PoolView),
        (status = 409, description = "`ABORTED`: they no longer owe `owesCents`")))]
pub(super) async fn mark_pool_paid(
    ctx: Context,
    caller: Caller,
    Path(code): Path<String>,
    Body(request): Body<MarkPaidRequest>,
) -> Answer {
    as_host(&ctx, &caller, &code, |stored, tx| mark_paid(tx, &mut stored.pool, &request)).await
}

/// Notes that an attempt found the person.
#[derive(Clone)]
struct Found;

fn mark_paid(tx: &Tx, pool: &mut Pool, request: &MarkPaidRequest) -> Result<()> {
    let holder = request.holder.as_ref().or(request.uid.as_ref());
    let Some(place) = place_of(pool, holder, request.name.as_ref()) else {
        // Somebody with no squares leaves `people` with their payment, so this may be a repeat.
        let was_there = request.holder.is_some() || tx.noted::<Found>().is_some();
        let clears = request.paid_cents == Some(0) || request.paid == Some(false);
        return if was_there && clears { Ok(()) } else { Err(nobody()) };
    };
    tx.note(Found);
    let owes = pool.everyone().nth(place).map(|person| pool.owed_by(person).get());
    if request.owes_cents.is_some_and(|seen| Some(seen) != owes) {
        return Err(Code::ABORTED.because("What they owe has changed. Look again."));
    }
    match request.paid_cents {
        None => pool.mark_paid(place, request.paid.unwrap_or(true)),
        Some(cents) => {
            let squares = (0..=SQUARES).find(|&squares| pool.price_of(squares).get() == cents);
            let odd = || Error::invalid("`paidCents` must be the price of 0 to 100 squares.");
            pool.set_paid(place, squares.ok_or_else(odd)?);
        }
    }
    Ok(())
}

/// Corrects what somebody is called in this pool, at any time. The draw's proof stays as it is.
#[utoipa::path(post, path = "/api/pools/{code}/rename", tag = "Pools", params(("code" = String, Path)),
    request_body = CorrectNameRequest,
    responses((status = 200, description = "The pool", body = PoolView),
        (status = 400, description = "`POOL_TOO_LARGE`: the pool has no room for so long a name")))]
pub(super) async fn correct_pool_name(
    ctx: Context,
    caller: Caller,
    Path(code): Path<String>,
    Body(request): Body<CorrectNameRequest>,
) -> Answer {
    let new_name = String::from(request.new_name);
    let holder = request.holder.as_ref().or(request.uid.as_ref());
    as_host(&ctx, &caller, &code, |stored, _| {
        let pool = &mut stored.pool;
        match place_of(pool, holder, request.name.as_ref()) {
            Some(place) => pool.correct_name(place, &new_name).map_err(refusal),
            // A repeat no longer finds the old name.
            None if request.name.is_some() && pool.everyone().any(|it| it.name == new_name) => {
                Ok(())
            }
            None => Err(nobody()),
        }
    })
    .await
}

/// Puts people out, and gives the pool a new link that they do not get. Before the draw their squares
/// are freed. After it, they keep them and whatever those win.
#[utoipa::path(post, path = "/api/pools/{code}/remove", tag = "Pools", params(("code" = String, Path)),
    request_body = RemovePeopleRequest,
    responses((status = 200, description = "The pool, with its new code", body = PoolView)))]
pub(super) async fn remove_from_pool(
    ctx: Context,
    caller: Caller,
    Path(code): Path<String>,
    Body(request): Body<RemovePeopleRequest>,
) -> Answer {
    let given = request.holders.iter().flatten().chain(&request.holder).chain(&request.uid);
    let holders: Vec<_> = given.map(PlayerId::new).collect();
    if holders.len() > MOST_HOLDERS {
        return Err(Error::invalid(format!("`holders` may list at most {MOST_HOLDERS}.")));
    }
    with_new_link(&ctx, &caller, &code, |stored, is_repeat| {
        let pool = &mut stored.pool;
        // One who has just released their squares is not found, and must lose the link all the same.
        let mut holders = holders.clone();
        if holders.is_empty() {
            let place = place_of(pool, None, request.name.as_ref());
            match place.and_then(|place| pool.everyone().nth(place)) {
                Some(person) => holders.push(person.holder.clone()),
                None if is_repeat => {}
                None => return Err(nobody()),
            }
        }
        if holders.contains(&caller.uid) {
            return Err(Error::invalid(
                "The host cannot be removed. Release their squares instead.",
            ));
        }
        for holder in &holders {
            pool.remove(holder);
        }
        if !is_repeat {
            // They may have used up what all the players share.
            stored.releases = None;
        }
        Ok(())
    })
    .await
}

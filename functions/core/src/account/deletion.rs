//! Deleting a player.
//!
//! One commit decides it: it checks that no money is at stake, ends the player's running matches and
//! swaps the profile for a [`Deletion`]. From then on the player can neither play nor start
//! anything, so each area can erase its part at its own pace. The deletion stays due until all of
//! them have.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, State},
};
use futures::future::join_all;
use parlor_platform::{
    Context, Result,
    http::Routes,
    store::{Key, Record, Tx},
};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    access::{Act, Actor, Reason, Why, may},
    area::{Guard, Hook},
    players::{self, Allowed, Caller, Deletion, Profile},
};

/// What the areas do about a deletion.
#[derive(Clone)]
pub(super) struct Hooks {
    pub prepare: Arc<[Hook]>,
    pub guard: Arc<[Guard]>,
    pub forfeit_excess: Arc<[Guard]>,
    pub end_play: Arc<[Guard]>,
    pub forget: Arc<[Hook]>,
}

pub(super) fn routes(hooks: Hooks) -> Routes {
    OpenApiRouter::new().routes(routes!(delete_me)).routes(routes!(delete_player)).with_state(hooks)
}

#[derive(Serialize, ToSchema)]
pub(super) struct PlayerDeleted {
    /// Always true.
    success: bool,
}

/// Deletes the caller for good, and ends their games. Only their ledger is kept.
#[utoipa::path(delete, path = "/api/me", tag = "Players", responses(
    (status = 200, description = "The player is gone", body = PlayerDeleted),
    (status = 400, description = "`FAILED_PRECONDITION` with `balanceCents` or `boardIds`: there is a balance or a live stake")))]
async fn delete_me(
    State(hooks): State<Hooks>,
    ctx: Context,
    caller: Caller,
) -> Result<Json<PlayerDeleted>> {
    delete(&ctx, &hooks, &caller.uid, Asker::Player(&caller)).await
}

/// Deletes a player, as they could themselves.
#[utoipa::path(delete, path = "/api/admin/users/{uid}", tag = "Operator",
    params(("uid" = String, Path), Why), responses(
    (status = 200, description = "The player is gone", body = PlayerDeleted),
    (status = 400, description = "`FAILED_PRECONDITION` with `balanceCents` or `boardIds`: there is a balance or a live stake")))]
async fn delete_player(
    State(hooks): State<Hooks>,
    ctx: Context,
    operator: Allowed<may::Manage>,
    Path(uid): Path<String>,
    Why(reason): Why,
) -> Result<Json<PlayerDeleted>> {
    delete(&ctx, &hooks, &PlayerId::new(uid), Asker::Operator(&operator, reason.as_ref())).await
}

#[derive(Clone, Copy)]
enum Asker<'a> {
    Player(&'a Caller),
    Operator(&'a Actor, Option<&'a Reason>),
}

async fn delete(
    ctx: &Context,
    hooks: &Hooks,
    uid: &PlayerId,
    asker: Asker<'_>,
) -> Result<Json<PlayerDeleted>> {
    for prepare in hooks.prepare.iter() {
        prepare(ctx, uid).await?;
    }
    let deletion = loop {
        if let Some(deletion) = ctx.commit(async |tx| begin(&tx, hooks, uid, asker).await).await? {
            break deletion;
        }
    };
    finish(ctx, &deletion, &hooks.forget).await?;
    Ok(Json(PlayerDeleted { success: true }))
}

/// Takes up the deletion at `key`, whose request did not get to the end.
pub(super) async fn take_up(ctx: &Context, key: Key, forget: &[Hook]) -> Result<()> {
    match ctx.get::<Deletion>(key).await? {
        Some(deletion) => finish(ctx, &deletion, forget).await,
        None => Ok(()),
    }
}

/// Deletes the profile, unless there are too many running matches for one commit. Then it forfeits
/// some, and returns `None`.
async fn begin(
    tx: &Tx,
    hooks: &Hooks,
    uid: &PlayerId,
    asker: Asker<'_>,
) -> Result<Option<Deletion>> {
    let (profile, earlier) = futures::try_join!(
        tx.load::<Profile>(Profile::key_of(uid)),
        tx.load::<Deletion>(Deletion::key_of(uid))
    )?;
    if profile.is_none() {
        return earlier.map(Some).ok_or_else(match asker {
            Asker::Player(_) => players::gone,
            Asker::Operator(..) => players::no_such_player,
        });
    }
    if let Asker::Player(caller) = asker {
        // A token from before an earlier deletion must forfeit nothing.
        players::require(tx, caller).await?;
    }
    for guard in hooks.guard.iter() {
        guard(tx, uid).await?;
    }
    for forfeit_excess in hooks.forfeit_excess.iter() {
        forfeit_excess(tx, uid).await?;
    }
    if tx.has_changes() {
        return Ok(None);
    }

    for end_play in hooks.end_play.iter() {
        end_play(tx, uid).await?;
    }
    match asker {
        Asker::Player(caller) => players::remove(tx, uid, Some(caller)).await.map(Some),
        Asker::Operator(operator, reason) => {
            let deletion = players::remove(tx, uid, None).await?;
            operator.log(tx, Act::on_player("player.delete", uid).because(reason)).await?;
            Ok(Some(deletion))
        }
    }
}

async fn finish(ctx: &Context, deletion: &Deletion, forget: &[Hook]) -> Result<()> {
    if deletion.is_finished {
        return Ok(());
    }

    // An area that fails must not keep the others from their work.
    let work: Vec<_> = forget.iter().map(|forget| forget(ctx, &deletion.uid)).collect();
    join_all(work).await.into_iter().collect::<Result<()>>()?;
    ctx.commit(async |tx| match tx.load::<Deletion>(deletion.key()).await? {
        Some(mut stored) if stored == *deletion => {
            stored.is_finished = true;
            tx.put(&stored)
        }
        _ => Ok(()),
    })
    .await
}

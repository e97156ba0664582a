//! Blocking, unblocking, and the list of blocks.

use axum::{Json, extract::Path};
use chrono::{DateTime, Utc};
use futures::try_join;
use parlor_platform::{Code, Context, Error, Result, Status, store::Tx};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use super::blocks::{Block, BlockList};
use crate::{
    access::may,
    area::{Section, json},
    players::{self, Allowed, Caller, ExistingCaller, Profile},
};

const MOST_BLOCKS: usize = 100;

pub(super) const TOO_MANY_BLOCKS: Code = Code::new("TOO_MANY_BLOCKS", Status::FailedPrecondition);

pub(super) const EXPORT: Section =
    Section::new::<BlockedPlayers>("blocks", |ctx, uid, _| json(blocked_by(ctx, uid)));

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct BlockedPlayer {
    uid: String,
    display_name: String,
    blocked_at: DateTime<Utc>,
}

impl BlockedPlayer {
    fn new(block: &Block, name: &str) -> Self {
        Self { uid: block.uid.to_string(), display_name: name.to_owned(), blocked_at: block.at }
    }
}

/// Those whom a player has blocked, newest first.
#[derive(Serialize, ToSchema)]
struct BlockedPlayers(Vec<BlockedPlayer>);

#[derive(Serialize, ToSchema)]
pub(super) struct PlayerBlocks {
    /// Newest first.
    items: Vec<BlockedPlayer>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Unblocked {
    /// Always true.
    success: bool,
}

async fn blocked_by(ctx: &Context, uid: &PlayerId) -> Result<BlockedPlayers> {
    let list = BlockList::read(ctx, uid).await?;
    let names = players::names(ctx, list.uids()).await?;
    let existing = list.blocked.iter().rev().filter(|block| names.has(&block.uid));
    let shown = existing.map(|block| BlockedPlayer::new(block, names.of(&block.uid)));
    Ok(BlockedPlayers(shown.collect()))
}

/// Those whom the caller has blocked.
#[utoipa::path(get, path = "/api/me/blocks", tag = "People",
    responses((status = 200, description = "All of them", body = PlayerBlocks)))]
pub(super) async fn list_blocks(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
) -> Result<Json<PlayerBlocks>> {
    let BlockedPlayers(items) = blocked_by(&ctx, &caller.uid).await?;
    Ok(Json(PlayerBlocks { items }))
}

/// Those whom a player has blocked.
#[utoipa::path(get, path = "/api/admin/users/{uid}/blocks", tag = "Operator", params(("uid" = String, Path)),
    responses((status = 200, description = "All of them", body = PlayerBlocks)))]
pub(super) async fn list_player_blocks(
    ctx: Context,
    _: Allowed<may::Read>,
    Path(uid): Path<String>,
) -> Result<Json<PlayerBlocks>> {
    let profile = Profile::read(&ctx, &PlayerId::new(uid)).await?;
    let BlockedPlayers(items) = blocked_by(&ctx, &profile.uid).await?;
    Ok(Json(PlayerBlocks { items }))
}

/// Keeps a player out of the caller's matches, and their invites and offers from the caller. They are not told.
#[utoipa::path(put, path = "/api/me/blocks/{uid}", tag = "People", params(("uid" = String, Path)),
    responses((status = 200, description = "The block", body = BlockedPlayer),
        (status = 400, description = "`TOO_MANY_BLOCKS`: the caller has blocked 100 players"),
        (status = 404, description = "`NOT_FOUND`: there is no such player")))]
pub(super) async fn block_player(
    ctx: Context,
    caller: Caller,
    Path(uid): Path<String>,
) -> Result<Json<BlockedPlayer>> {
    let other = PlayerId::new(uid);
    if other == caller.uid {
        return Err(Error::invalid("`uid` must be another player's."));
    }
    ctx.commit(async |tx| block(&tx, &caller, &other).await).await.map(Json)
}

async fn block(tx: &Tx, caller: &Caller, other: &PlayerId) -> Result<BlockedPlayer> {
    let (_, mut list) = try_join!(players::require(tx, caller), BlockList::load(tx, &caller.uid))?;
    // Not guarded, or a stranger's blocks could hold up this player's own commits.
    let name = Profile::read(tx.ctx(), other).await?.display_name;
    if let Some(earlier) = list.find(other) {
        return Ok(BlockedPlayer::new(earlier, &name));
    }
    if list.blocked.len() >= MOST_BLOCKS {
        make_room(tx, &mut list).await?;
    }
    let block = Block { uid: other.clone(), at: tx.now() };
    let shown = BlockedPlayer::new(&block, &name);
    list.add(tx, block).await.map(|()| shown)
}

/// Frees the place of a deleted player, or refuses.
async fn make_room(tx: &Tx, list: &mut BlockList) -> Result<()> {
    let names = players::names(tx.ctx(), list.uids()).await?;
    let Some(deleted) = list.uids().into_iter().find(|uid| !names.has(uid)) else {
        let message = format!("A player may block {MOST_BLOCKS} others. Unblock one first.");
        return Err(TOO_MANY_BLOCKS.because(message));
    };
    list.lift(tx, &deleted).await
}

/// Ends the caller's block of a player. It succeeds if there is none.
#[utoipa::path(delete, path = "/api/me/blocks/{uid}", tag = "People", params(("uid" = String, Path)),
    responses((status = 200, description = "The caller does not block them", body = Unblocked)))]
pub(super) async fn unblock_player(
    ctx: Context,
    caller: Caller,
    Path(uid): Path<String>,
) -> Result<Json<Unblocked>> {
    let other =
        players::checked_uid(&uid).map_err(|rule| Error::invalid(format!("`uid` {rule}.")))?;
    let lifted = ctx.commit(async |tx| {
        let (_, mut list) =
            try_join!(players::require(&tx, &caller), BlockList::load(&tx, &caller.uid))?;
        list.lift(&tx, &other).await
    });
    lifted.await.map(|()| Json(Unblocked { success: true }))
}

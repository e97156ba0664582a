//! The people whom a player has played with, the invites between them, and blocks.
//!
//! A block is never shown to its target. The blocker is refused in plain words, and the other gets
//! the answer that they would get if they were ignored, or if a code had expired.
//!
//! | Partition | Sort key | Item |
//! | --- | --- | --- |
//! | `blocks#UID` | `blocks` | Whom a player has blocked |
//! | `blockedPair#HASH` | `blockedPair` | That one of two players, or both, has blocked the other |
//! | `invitations#UID` | `CODE#UID` | An invite that a player has sent, until its lobby closes |

mod block_routes;
mod blocks;
mod invitation;
mod invite_route;
mod notifications;
mod recent;

use std::sync::Arc;

use parlor_platform::{Context, Result, http::Routes, store::Kind};
use parlor_rules::PlayerId;
use utoipa_axum::{router::OpenApiRouter, routes};

use self::{
    blocks::{BlockList, BlockedPair},
    invitation::Invitation,
};
use crate::{
    area::{Area, Company, PersonalData, Refusal},
    tables::PLAYERS,
};

pub use blocks::Blocks;
pub(crate) use blocks::blocked_pairs;

/// People, as a service.
pub(crate) const AREA: Area = Area::storing(
    &[Kind::of::<BlockList>(), Kind::of::<BlockedPair>(), Kind::of::<Invitation>()],
    PersonalData::new(&[block_routes::EXPORT, invitation::EXPORT], |ctx, uid| {
        Box::pin(forget(ctx, uid))
    }),
)
.deployment(|stack| {
    stack.relay(PLAYERS, &[r#"{"dynamodb": {"NewImage": {"kind": {"S": ["invitation"]}}}}"#]);
    stack.notify(&["invite.sent"]);
})
.errors(&[Refusal::of(blocks::BLOCKED), Refusal::of(block_routes::TOO_MANY_BLOCKS)])
.events(invitation::entries)
.notifications::<notifications::Content>();

/// What each of an app's games knows of who plays with whom.
type Companies = Arc<[&'static dyn Company]>;

/// These read every game's table, as the `account` function may.
pub(crate) fn routes(companies: Companies) -> Routes {
    OpenApiRouter::new()
        .routes(routes!(recent::list_people))
        .routes(routes!(invite_route::invite_person))
        .routes(routes!(block_routes::list_blocks))
        .routes(routes!(block_routes::block_player, block_routes::unblock_player))
        .routes(routes!(block_routes::list_player_blocks))
        .with_state(companies)
}

async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    blocks::forget(ctx, uid).await?;
    ctx.delete_all::<Invitation>(&Invitation::partition(uid)).await
}

//! Suspending a player, and renaming them.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, State},
};
use parlor_platform::{
    Context, Error, Result,
    http::{Body, Routes},
    input::InputTime,
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::follow_up;
use crate::{
    access::{Act, Reason, Why, may},
    area::Walk,
    players::{self, Allowed, DisplayName, Profile, ProfileView},
    realtime::{Push, push},
};

/// What the areas do about an operator's decision.
#[derive(Clone)]
pub(super) struct Walks {
    pub on_suspension: Arc<[Walk]>,
    pub on_rename: Arc<[Walk]>,
}

pub(super) fn routes(walks: Walks) -> Routes {
    OpenApiRouter::new()
        .routes(routes!(suspend_player, unsuspend_player))
        .routes(routes!(rename_player))
        .with_state(walks)
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum ProfilePush {
    /// An operator changed the player's suspension, name or rating.
    Profile,
}

/// Has the player's open apps read their profile again.
pub(super) async fn tell(ctx: &Context, uid: &PlayerId) {
    push(ctx, vec![Push::new(uid, ProfilePush::Profile)]).await;
}

#[derive(Deserialize, ToSchema)]
struct SuspendRequest {
    reason: Reason,
    /// Without it, the suspension lasts until it is lifted.
    until: Option<InputTime>,
}

/// Bars a player from starting play and from spending, forfeits their running matches, and takes
/// them off the leaderboards. They keep their money and stakes, and are told the `reason`.
#[utoipa::path(put, path = "/api/admin/users/{uid}/suspension", tag = "Operator",
    params(("uid" = String, Path)), request_body = SuspendRequest,
    responses((status = 200, description = "The suspended player", body = ProfileView)))]
async fn suspend_player(
    State(walks): State<Walks>,
    ctx: Context,
    operator: Allowed<may::Moderate>,
    Path(uid): Path<String>,
    Body(request): Body<SuspendRequest>,
) -> Result<Json<ProfileView>> {
    let uid = PlayerId::new(uid);
    let until = request.until.map(|time| time.0);
    let blank = || Error::invalid("`reason` must not be blank: it is what the player is told.");
    let reason = request.reason.text().ok_or_else(blank)?;
    if until.is_some_and(|until| until <= ctx.now()) {
        return Err(Error::invalid("`until` must be in the future."));
    }
    let act =
        Act::on_player("player.suspend", &uid).because(Some(&request.reason)).with("until", until);
    let suspended = ctx.commit(async |tx| {
        let mut profile = Profile::load(&tx, &uid).await?;
        players::suspend(&tx, &mut profile, reason, until).await?;
        follow_up::begin(&tx, &uid, &walks.on_suspension).await?;
        operator.log(&tx, act.clone()).await.map(|()| profile)
    });
    let profile = suspended.await?;
    tell(&ctx, &uid).await;
    follow_up::work(&ctx, &uid, &walks.on_suspension).await?;
    Ok(Json(ProfileView::at(profile, ctx.now())))
}

/// Lifts a player's suspension, and puts them back on the leaderboards.
#[utoipa::path(delete, path = "/api/admin/users/{uid}/suspension", tag = "Operator",
    params(("uid" = String, Path), Why),
    responses((status = 200, description = "The player", body = ProfileView)))]
async fn unsuspend_player(
    State(walks): State<Walks>,
    ctx: Context,
    operator: Allowed<may::Moderate>,
    Path(uid): Path<String>,
    Why(reason): Why,
) -> Result<Json<ProfileView>> {
    let uid = PlayerId::new(uid);
    let act = Act::on_player("player.unsuspend", &uid).because(reason.as_ref());
    let lifted = ctx.commit(async |tx| {
        let mut profile = Profile::load(&tx, &uid).await?;
        players::unsuspend(&tx, &mut profile).await?;
        follow_up::begin(&tx, &uid, &walks.on_suspension).await?;
        operator.log(&tx, act.clone()).await.map(|()| profile)
    });
    let profile = lifted.await?;
    tell(&ctx, &uid).await;
    follow_up::work(&ctx, &uid, &walks.on_suspension).await?;
    Ok(Json(profile.into()))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct GiveNameRequest {
    display_name: DisplayName,
    /// Whether only an operator can change it from now on: false unless given.
    locked: Option<bool>,
    reason: Option<Reason>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct RenamedPlayer {
    #[serde(flatten)]
    #[schema(inline)]
    profile: ProfileView,
    name_locked: bool,
}

/// Gives a player a name, which also replaces every earlier one in their matches. A long history
/// is finished within minutes of the answer.
#[utoipa::path(put, path = "/api/admin/users/{uid}/name", tag = "Operator",
    params(("uid" = String, Path)), request_body = GiveNameRequest,
    responses((status = 200, description = "The renamed player", body = RenamedPlayer)))]
async fn rename_player(
    State(walks): State<Walks>,
    ctx: Context,
    operator: Allowed<may::Moderate>,
    Path(uid): Path<String>,
    Body(request): Body<GiveNameRequest>,
) -> Result<Json<RenamedPlayer>> {
    let uid = PlayerId::new(uid);
    let locked = request.locked.unwrap_or(false);
    let act = Act::on_player("player.rename", &uid)
        .because(request.reason.as_ref())
        .with("locked", locked);
    let renamed = ctx.commit(async |tx| {
        let mut profile = Profile::load(&tx, &uid).await?;
        players::give_name(&tx, &mut profile, request.display_name.clone(), locked).await?;
        follow_up::begin(&tx, &uid, &walks.on_rename).await?;
        operator.log(&tx, act.clone()).await.map(|()| profile)
    });
    let profile = ProfileView::at(renamed.await?, ctx.now());
    tell(&ctx, &uid).await;
    follow_up::work(&ctx, &uid, &walks.on_rename).await?;
    Ok(Json(RenamedPlayer { profile, name_locked: locked }))
}

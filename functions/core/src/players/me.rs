//! The caller's profile.

use axum::Json;
use parlor_platform::{Context, Result, http::Body};
use parlor_rules::{Time, rating::Tier};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    caller::{Caller, require},
    changes::rename,
    given_name::NAME_LOCKED,
    name::DisplayName,
    profile::{OnlineStats, Profile},
    suspension::Suspension,
};

/// A player, as they and the operator see them.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ProfileView {
    uid: String,
    display_name: String,
    is_guest: bool,
    online_stats: StatsView,
    rank: TierView,
    /// Present while the player is suspended.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    suspension: Option<Suspension>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct StatsView {
    elo: u32,
    games_played: u32,
    wins: u32,
    losses: u32,
    draws: u32,
}

#[derive(Serialize, ToSchema)]
pub(super) struct TierView {
    tier: &'static str,
    icon: &'static str,
    color: &'static str,
}

impl ProfileView {
    /// The player, with the suspension that holds at `now`.
    pub(crate) fn at(profile: Profile, now: Time) -> Self {
        Self { suspension: profile.suspension_at(now).cloned(), ..profile.into() }
    }
}

/// This leaves a suspension out.
impl From<Profile> for ProfileView {
    fn from(profile: Profile) -> Self {
        let OnlineStats { elo, games_played, wins, losses, draws } = profile.stats;
        let tier = Tier::of(elo);
        Self {
            uid: profile.uid.to_string(),
            display_name: profile.display_name,
            is_guest: profile.is_guest,
            online_stats: StatsView { elo, games_played, wins, losses, draws },
            rank: TierView { tier: tier.name(), icon: tier.icon(), color: tier.color() },
            suspension: None,
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct RenameRequest {
    display_name: Option<DisplayName>,
}

/// The caller's profile.
#[utoipa::path(get, path = "/api/me", tag = "Players", responses((status = 200, description = "The profile", body = ProfileView)))]
pub(super) async fn get_me(ctx: Context, caller: Caller) -> Result<Json<ProfileView>> {
    let profile = ctx.commit(async |tx| require(&tx, &caller).await).await?;
    Ok(Json(ProfileView::at(profile, ctx.now())))
}

/// Changes the caller's name. Nothing else in a profile can be set.
#[utoipa::path(patch, path = "/api/me", tag = "Players", request_body = RenameRequest,
    responses((status = 200, description = "The profile", body = ProfileView),
        (status = 403, description = "`NAME_LOCKED`")))]
pub(super) async fn update_me(
    ctx: Context,
    caller: Caller,
    Body(request): Body<RenameRequest>,
) -> Result<Json<ProfileView>> {
    let profile = ctx.commit(async |tx| {
        let mut profile = require(&tx, &caller).await?;
        if let Some(name) = &request.display_name {
            rename(&tx, &mut profile, name.clone()).await?;
            if profile.display_name != String::from(name.clone()) {
                return Err(NAME_LOCKED.because("An operator has locked this name."));
            }
        }
        Ok(profile)
    });
    Ok(Json(ProfileView::at(profile.await?, ctx.now())))
}

//! The caller's profile.

use axum::Json;
use chrono::{DateTime, Utc};
use parlor_platform::{Context, Result, http::Body};
use parlor_rules::{PlayerId, sudoku::Tier};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Caller, DisplayName, OnlineStats, Profile, identity, leaderboard::whole_seconds, profile::gone,
    rename, require,
};

/// A player, as they and the operator see them.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProfileView {
    uid: String,
    display_name: String,
    is_guest: bool,
    online_stats: StatsView,
    rank: TierView,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StatsView {
    elo: u32,
    games_played: u32,
    wins: u32,
    losses: u32,
    draws: u32,
}

#[derive(Serialize, ToSchema)]
pub struct TierView {
    tier: &'static str,
    icon: &'static str,
    color: &'static str,
}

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
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RenameRequest {
    display_name: Option<DisplayName>,
}

/// The caller's profile.
#[utoipa::path(get, path = "/api/me", tag = "Players", responses((status = 200, description = "The profile", body = ProfileView)))]
pub async fn get_me(ctx: Context, caller: Caller) -> Result<Json<ProfileView>> {
    Ok(Json(ctx.commit(async |tx| require(&tx, &caller).await).await?.into()))
}

/// Changes the caller's name. Nothing else in a profile can be set.
#[utoipa::path(patch, path = "/api/me", tag = "Players", request_body = RenameRequest,
    responses((status = 200, description = "The profile", body = ProfileView)))]
pub async fn update_me(
    ctx: Context,
    caller: Caller,
    Body(request): Body<RenameRequest>,
) -> Result<Json<ProfileView>> {
    let profile = ctx.commit(async |tx| {
        let mut profile = require(&tx, &caller).await?;
        if let Some(name) = &request.display_name {
            rename(&tx, &mut profile, name.clone()).await?;
        }
        Ok(profile)
    });
    Ok(Json(profile.await?.into()))
}

/// All that a profile holds, except the hash of the refresh token.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PlayerExport {
    #[serde(flatten)]
    #[schema(inline)]
    profile: ProfileView,
    created_at: DateTime<Utc>,
    /// The issuers whose tokens sign in as this player.
    issuers: Vec<String>,
    #[schema(inline)]
    by_difficulty: Vec<DifficultyExport>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct DifficultyExport {
    difficulty: &'static str,
    wins: u32,
    fastest_win_seconds: Option<u32>,
}

/// A player's profile for their export, or `UNAUTHENTICATED` if they are gone.
pub async fn export(ctx: &Context, uid: &PlayerId) -> Result<PlayerExport> {
    let profile = ctx.get::<Profile>(Profile::key_of(uid)).await?.ok_or_else(gone)?;
    let issuers = identity::issuers_of(ctx, &profile).await?;
    let by_difficulty = profile.by_difficulty.iter().map(|(difficulty, stats)| DifficultyExport {
        difficulty: difficulty.name(),
        wins: stats.wins,
        fastest_win_seconds: stats.fastest_ms.map(whole_seconds),
    });
    Ok(PlayerExport {
        created_at: profile.created_at,
        issuers,
        by_difficulty: by_difficulty.collect(),
        profile: profile.into(),
    })
}

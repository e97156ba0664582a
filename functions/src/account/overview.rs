//! A player, as the operator sees them.

use axum::{Json, extract::Path};
use parlor_platform::{Context, Error, Result};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    players::{Operator, Profile, ProfileView},
    wallet,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PlayerOverview {
    #[serde(flatten)]
    #[schema(inline)]
    profile: ProfileView,
    balance_cents: i64,
}

/// A player's profile and balance.
#[utoipa::path(get, path = "/api/admin/users/{uid}", tag = "Operator", params(("uid" = String, Path)),
    responses((status = 200, description = "The player", body = PlayerOverview)))]
pub async fn get_player(
    ctx: Context,
    _: Operator,
    Path(uid): Path<String>,
) -> Result<Json<PlayerOverview>> {
    let uid = PlayerId::new(uid);
    let (profile, balance_cents) =
        futures::try_join!(ctx.get::<Profile>(Profile::key_of(&uid)), wallet::balance(&ctx, &uid))?;
    let profile = profile.ok_or_else(|| Error::not_found("There is no such player."))?;
    Ok(Json(PlayerOverview { profile: profile.into(), balance_cents }))
}

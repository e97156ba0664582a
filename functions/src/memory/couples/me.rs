//! The caller's own couple.

use axum::Json;
use parlor_platform::{Context, Result, http::Params};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Couple, clear_away, couple_id_of, part};
use crate::{
    memory::codes,
    players::{Caller, Profile},
};

/// Stands in for an imported partner who has not signed in yet.
const UNNAMED: &str = "Your partner";

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CoupleView {
    couple_id: String,
    partner_id: String,
    partner_name: String,
    love_points: u64,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CoupleParams {
    /// Whether a caller without a couple gets `null` instead of `NO_COUPLE`.
    optional: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct CoupleLeft {
    success: bool,
}

/// The couple as `uid` sees it.
pub async fn view_of(ctx: &Context, couple: &Couple, uid: &PlayerId) -> Result<CoupleView> {
    let partner = couple.partner_of(uid).ok_or_else(codes::no_couple)?;
    let profile = ctx.get::<Profile>(Profile::key_of(partner)).await?;
    Ok(CoupleView {
        couple_id: couple.id.clone(),
        partner_id: partner.to_string(),
        partner_name: profile.map_or_else(|| UNNAMED.to_owned(), |profile| profile.display_name),
        love_points: couple.love_points(),
    })
}

async fn find(ctx: &Context, uid: &PlayerId) -> Result<CoupleView> {
    let couple = ctx.get(Couple::key_of(&couple_id_of(ctx, uid).await?)).await?;
    view_of(ctx, &couple.ok_or_else(codes::no_couple)?, uid).await
}

/// The caller's couple.
#[utoipa::path(get, path = "/api/couples/me", tag = "Memory Flip", params(CoupleParams), responses(
    (status = 200, description = "The couple", body = Option<CoupleView>),
    (status = 404, description = "`NO_COUPLE`")))]
pub async fn get_couple(
    ctx: Context,
    caller: Caller,
    Params(params): Params<CoupleParams>,
) -> Result<Json<Option<CoupleView>>> {
    match find(&ctx, &caller.uid).await {
        Err(error) if error.code() == codes::NO_COUPLE && params.optional == Some(true) => {
            Ok(Json(None))
        }
        found => found.map(Some).map(Json),
    }
}

/// Ends the couple for both partners, and deletes its puzzles and Love Points.
#[utoipa::path(delete, path = "/api/couples/me", tag = "Memory Flip", responses(
    (status = 200, description = "Both are free to join another couple", body = CoupleLeft),
    (status = 404, description = "`NO_COUPLE`")))]
pub async fn leave_couple(ctx: Context, caller: Caller) -> Result<Json<CoupleLeft>> {
    let id = couple_id_of(&ctx, &caller.uid).await?;
    ctx.commit(async |tx| part(&tx, &id, &caller.uid).await).await?;
    if let Err(error) = clear_away(&ctx, Couple::key_of(&id)).await {
        tracing::warn!(%error, "a parted couple is left for the scheduled sweep");
    }
    Ok(Json(CoupleLeft { success: true }))
}

//! The caller's own couple.

use axum::Json;
use parlor_core::players::ExistingCaller;
use parlor_platform::{Context, Result, http::Params};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{
    commits::{delete_parted, leave},
    errors,
    stored::{Couple, couple_id_of},
    views::{CoupleView, couple_view},
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct CoupleParams {
    /// Whether a caller without a couple gets `null` instead of `NO_COUPLE`.
    optional: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct CoupleLeft {
    success: bool,
}

async fn find(ctx: &Context, uid: &PlayerId) -> Result<CoupleView> {
    let couple = ctx.get(Couple::key_of(&couple_id_of(ctx, uid).await?)).await?;
    couple_view(ctx, &couple.ok_or_else(errors::no_couple)?, uid).await
}

/// The caller's couple.
#[utoipa::path(get, path = "/api/couples/me", tag = "Memory Flip", params(CoupleParams), responses(
    (status = 200, description = "The couple", body = Option<CoupleView>),
    (status = 404, description = "`NO_COUPLE`")))]
pub(super) async fn get_couple(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Params(params): Params<CoupleParams>,
) -> Result<Json<Option<CoupleView>>> {
    match find(&ctx, &caller.uid).await {
        Err(error) if error.code() == errors::NO_COUPLE && params.optional == Some(true) => {
            Ok(Json(None))
        }
        found => found.map(Some).map(Json),
    }
}

/// Ends the couple for both partners, and deletes its puzzles and Love Points.
#[utoipa::path(delete, path = "/api/couples/me", tag = "Memory Flip", responses(
    (status = 200, description = "Both are free to join another couple", body = CoupleLeft),
    (status = 404, description = "`NO_COUPLE`")),
    extensions(("x-idempotent" = json!("never"))))]
pub(super) async fn leave_couple(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
) -> Result<Json<CoupleLeft>> {
    let id = couple_id_of(&ctx, &caller.uid).await?;
    ctx.commit(async |tx| leave(&tx, &id, &caller.uid).await).await?;
    if let Err(error) = delete_parted(&ctx, Couple::key_of(&id)).await {
        tracing::warn!(%error, "a parted couple is left for the scheduled sweep");
    }
    Ok(Json(CoupleLeft { success: true }))
}

//! Passkeys as their player sees them, and removing one.

use axum::{Json, extract::Path};
use chrono::{DateTime, Utc};
use parlor_platform::{Context, Result, store::Page};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use super::stored::{Passkeys, StoredPasskey};
use crate::{
    area::{ExportPart, Section, json},
    players::{self, Caller, Profile},
};

pub(super) const EXPORT: &[Section] =
    &[Section::new::<ExportedPasskeys>("passkeys", |ctx, uid, part| json(export(ctx, uid, part)))];

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PasskeyView {
    passkey_id: String,
    label: String,
    created_at: DateTime<Utc>,
    /// Null until it has signed a device in.
    #[schema(required)]
    last_used_at: Option<DateTime<Utc>>,
}

impl From<StoredPasskey> for PasskeyView {
    fn from(StoredPasskey { id, label, created_at, last_used_at, .. }: StoredPasskey) -> Self {
        Self { passkey_id: id, label, created_at, last_used_at }
    }
}

async fn views(ctx: &Context, profile: &Profile) -> Result<Vec<PasskeyView>> {
    Ok(Passkeys::read(ctx, profile).await?.all.into_iter().map(PasskeyView::from).collect())
}

#[derive(Serialize, ToSchema)]
pub(super) struct PasskeyList {
    /// Oldest first.
    items: Vec<PasskeyView>,
}

/// The caller's passkeys.
#[utoipa::path(get, path = "/api/me/passkeys", tag = "Players",
    responses((status = 200, description = "All of them", body = PasskeyList)))]
pub(super) async fn list_passkeys(ctx: Context, caller: Caller) -> Result<Json<PasskeyList>> {
    let profile = caller.profile(&ctx).await?;
    Ok(Json(PasskeyList { items: views(&ctx, &profile).await? }))
}

#[derive(Serialize, ToSchema)]
pub(super) struct PasskeyRemoved {
    /// Always true.
    success: bool,
}

/// Removes a passkey. The sessions that it opened stay. One that is not there counts as removed, so
/// that a retry succeeds.
#[utoipa::path(delete, path = "/api/me/passkeys/{id}", tag = "Players", params(("id" = String, Path)),
    responses((status = 200, description = "It is gone", body = PasskeyRemoved)))]
pub(super) async fn remove_passkey(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<PasskeyRemoved>> {
    let id = players::checked_id(id)?;
    ctx.commit(async |tx| {
        let profile = players::require(&tx, &caller).await?;
        Passkeys::load(&tx, &profile).await?.remove(&tx, |other| other == id).await
    })
    .await?;
    Ok(Json(PasskeyRemoved { success: true }))
}

#[derive(Serialize, ToSchema)]
struct ExportedPasskeys(Vec<PasskeyView>);

async fn export(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<ExportedPasskeys> {
    let read = async |_| {
        let profile = ctx.get(Profile::key_of(uid)).await?.ok_or_else(players::gone)?;
        Ok(Page { items: views(ctx, &profile).await?, cursor: None })
    };
    part.list("passkeys", 100, read).await.map(ExportedPasskeys)
}

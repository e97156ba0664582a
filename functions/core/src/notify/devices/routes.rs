//! Registering devices, and muting types.

use axum::{
    Json,
    extract::{Path, State},
};
use futures::try_join;
use parlor_platform::{
    Context, Error, Result,
    http::{Body, Routes},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    stored::{self, Devices},
    token,
    view::{DeviceView, MutedTypes},
};
use crate::{
    notify::view::{NotificationType, Words},
    players::{self, Caller, ExistingCaller},
};

const LONGEST_ID: usize = 128;

pub(crate) fn routes(words: Words) -> Routes {
    OpenApiRouter::new()
        .routes(routes!(list_devices))
        .routes(routes!(register_device, remove_device))
        .routes(routes!(mute_types))
        .with_state(words)
}

#[derive(Serialize, ToSchema)]
struct DeviceList {
    /// The last to be registered comes first.
    items: Vec<DeviceView>,
    muted: MutedTypes,
}

/// The caller's devices, and the types that they have muted.
#[utoipa::path(get, path = "/api/me/devices", tag = "Players",
    responses((status = 200, description = "All of them", body = DeviceList)))]
async fn list_devices(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
) -> Result<Json<DeviceList>> {
    let Devices { registered, muted, .. } = Devices::read(&ctx, &caller.uid).await?;
    let items = registered.into_iter().map(|device| DeviceView::new(device, true)).collect();
    Ok(Json(DeviceList { items, muted: MutedTypes(muted) }))
}

#[derive(Deserialize, ToSchema)]
struct DeviceRegistration {
    /// The registration token that Firebase Cloud Messaging gave the app. An APNs or Expo token is refused.
    token: String,
}

/// Registers a device, or gives it a new token. The token is taken from any other device or player,
/// and an eleventh device replaces the one that was registered longest ago.
#[utoipa::path(put, path = "/api/me/devices/{deviceId}", tag = "Players",
    params(("deviceId" = String, Path, description = "The app's own name for this installation")),
    request_body = DeviceRegistration,
    responses((status = 200, description = "The device", body = DeviceView)))]
async fn register_device(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
    Body(DeviceRegistration { token }): Body<DeviceRegistration>,
) -> Result<Json<DeviceView>> {
    let token = token.trim();
    check_id(&id)?;
    token::check(token)?;
    let registered = ctx.commit(async |tx| {
        try_join!(players::require(&tx, &caller), stored::register(&tx, &caller, &id, token))
    });
    Ok(Json(DeviceView::new(registered.await?.1, true)))
}

#[derive(Serialize, ToSchema)]
struct DeviceRemoved {
    /// Always true.
    success: bool,
}

/// Removes a device. One that is not there counts as removed, so that a retry succeeds.
#[utoipa::path(delete, path = "/api/me/devices/{deviceId}", tag = "Players",
    params(("deviceId" = String, Path)),
    responses((status = 200, description = "It is gone", body = DeviceRemoved)))]
async fn remove_device(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Path(id): Path<String>,
) -> Result<Json<DeviceRemoved>> {
    check_id(&id)?;
    ctx.commit(async |tx| stored::remove(&tx, &caller.uid, |device| device.id == id).await).await?;
    Ok(Json(DeviceRemoved { success: true }))
}

#[derive(Deserialize, Serialize, ToSchema)]
struct PushSettings {
    /// The types of notification that ring none of the player's devices. They still reach the inbox.
    #[schema(value_type = Vec<NotificationType>)]
    muted: Vec<String>,
}

/// Replaces the types that the caller has muted.
#[utoipa::path(put, path = "/api/me/push", tag = "Players", request_body = PushSettings,
    responses((status = 200, description = "What is muted now", body = PushSettings)))]
async fn mute_types(
    State(words): State<Words>,
    ctx: Context,
    caller: Caller,
    Body(settings): Body<PushSettings>,
) -> Result<Json<PushSettings>> {
    let muted = known_types(&settings.muted, &words)?;
    ctx.commit(async |tx| {
        try_join!(players::require(&tx, &caller), stored::mute(&tx, &caller.uid, muted.clone()))
    })
    .await?;
    Ok(Json(PushSettings { muted }))
}

/// The types that `names` stand for, sorted and each once.
fn known_types(names: &[String], words: &Words) -> Result<Vec<String>> {
    let mut all: Vec<&str> = words.notifiers.iter().flat_map(|it| it.types).copied().collect();
    all.retain(|&known| known != players::WAY_IN_ADDED);
    let known = |(nth, name): (usize, &String)| {
        let found = all.iter().find(|known| known.eq_ignore_ascii_case(name.trim()));
        found.map(|&known| known.to_owned()).ok_or_else(|| {
            Error::invalid(format!("`muted[{nth}]` must be one of {}.", all.join(", ")))
        })
    };
    let mut types = names.iter().enumerate().map(known).collect::<Result<Vec<_>>>()?;
    types.sort();
    types.dedup();
    Ok(types)
}

fn check_id(id: &str) -> Result<()> {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_.:".contains(c);
    if (1..=LONGEST_ID).contains(&id.chars().count()) && id.chars().all(is_allowed) {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "`deviceId` must be 1 to {LONGEST_ID} letters, digits or any of - _ . :"
    )))
}

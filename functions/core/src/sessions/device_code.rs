//! Signing another device in, by a code from one that is signed in.

use axum::{Json, http::HeaderMap};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use chrono::{DateTime, TimeDelta, Utc};
use parlor_platform::{Code, Context, Error, Result, http::Body, store::Tx};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::opening::NewSession;
use crate::{
    players::{self, Caller, Credentials, DisplayName, OpenCode, Profile, Secret, Sessions},
    qr::QrCode,
};

const CODE_LIFE: TimeDelta = TimeDelta::minutes(10);
/// The oldest makes way.
const MOST_CODES: usize = 5;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct DeviceCode {
    code: String,
    /// Opens the browser app, which asks before it uses the code. No server is sent what follows its `#`.
    url: String,
    expires_at: DateTime<Utc>,
    qr: QrCode,
}

/// A code that signs one device in as the caller, within ten minutes. It ends with the caller's session.
#[utoipa::path(post, path = "/api/auth/device-code", tag = "Players",
    responses((status = 200, description = "The code", body = DeviceCode)))]
pub(super) async fn make_device_code(ctx: Context, caller: Caller) -> Result<Json<DeviceCode>> {
    let code = Secret::new(&ctx, &caller.uid);
    let expires_at = ctx.now() + CODE_LIFE;
    let open = OpenCode { hash: code.hash(), made_by: caller.session.clone(), expires_at };
    ctx.commit(async |tx| {
        let profile = players::require(&tx, &caller).await?;
        let mut sessions = Sessions::load(&tx, &profile).await?;
        if !sessions.codes.contains(&open) {
            sessions.codes.drain(..sessions.codes.len().saturating_sub(MOST_CODES - 1));
            sessions.codes.push(open.clone());
        }
        tx.put(&sessions)
    })
    .await?;
    // A uid may hold characters at which a chat app would end the link.
    let code = BASE64_URL_SAFE_NO_PAD.encode(code.0);
    let url = format!("{}/#/device/{code}", ctx.public_url());
    Ok(Json(DeviceCode { qr: QrCode::of(url.clone())?, code, url, expires_at }))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct DeviceCodeQuestion {
    code: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct DeviceCodeOwner {
    uid: String,
    display_name: String,
}

/// Whom a code would sign in as, so that an app can ask before it follows a stranger's link. The code stays good.
#[utoipa::path(post, path = "/api/auth/device/preview", tag = "Players", security(()), request_body = DeviceCodeQuestion,
    responses((status = 200, description = "Its player", body = DeviceCodeOwner),
        (status = 401, description = "The code is wrong, used or expired")))]
pub(super) async fn preview_device_code(
    ctx: Context,
    Body(request): Body<DeviceCodeQuestion>,
) -> Result<Json<DeviceCodeOwner>> {
    let code = decode(&request.code)?;
    let profile = ctx.dry_run(async |tx| {
        let (profile, sessions) = load_owner(&tx, &code).await?;
        use_up(&tx, sessions, &code).map(|()| profile)
    });
    let Profile { uid, display_name, .. } = profile.await?;
    Ok(Json(DeviceCodeOwner { uid: uid.to_string(), display_name }))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct DeviceSignIn {
    code: String,
    /// What the session is listed as. Without it, that follows from the User-Agent.
    label: Option<DisplayName>,
}

/// Uses up a device code, for a new session of its player.
#[utoipa::path(post, path = "/api/auth/device", tag = "Players", security(()), request_body = DeviceSignIn,
    responses((status = 200, description = "The new session's tokens", body = Credentials),
        (status = 401, description = "The code is wrong, used or expired"),
        (status = 429, description = "`RESOURCE_EXHAUSTED`: thirty devices have signed in by code within an hour")),
    extensions(("x-idempotent" = json!("never"))))]
pub(super) async fn sign_in_with_code(
    ctx: Context,
    headers: HeaderMap,
    Body(request): Body<DeviceSignIn>,
) -> Result<Json<Credentials>> {
    let code = decode(&request.code)?;
    let session = NewSession::new(&ctx, &code.uid(), players::label(request.label, &headers));
    ctx.commit(async |tx| {
        let (profile, sessions) = load_owner(&tx, &code).await?;
        if session.is_in(&sessions) {
            return Ok(());
        }
        use_up(&tx, sessions, &code)?;
        session.open(&tx, &profile, "device-codes").await
    })
    .await?;
    session.credentials(&ctx).await.map(Json)
}

/// Takes the code, or its whole link.
fn decode(code: &str) -> Result<Secret> {
    let code = code.trim().rsplit('/').next().unwrap_or_default();
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(code).map_err(|_| not_valid())?;
    String::from_utf8(bytes).map(Secret).map_err(|_| not_valid())
}

async fn load_owner(tx: &Tx, code: &Secret) -> Result<(Profile, Sessions)> {
    let profile = tx.load(Profile::key_of(&code.uid())).await?.ok_or_else(not_valid)?;
    let sessions = Sessions::load(tx, &profile).await?;
    Ok((profile, sessions))
}

fn use_up(tx: &Tx, mut sessions: Sessions, code: &Secret) -> Result<()> {
    let place = sessions.codes.iter().position(|open| open.hash == code.hash());
    sessions.codes.remove(place.ok_or_else(not_valid)?);
    tx.put(&sessions)
}

fn not_valid() -> Error {
    Code::UNAUTHENTICATED.because("`code` is wrong, has been used or has expired. Make a new one.")
}

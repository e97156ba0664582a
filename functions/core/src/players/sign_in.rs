//! Guest sign-in, and refreshing a token.

use axum::Json;
use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use parlor_platform::{
    Code, Context, Result,
    http::Body,
    store::Record,
    tokens::{Audience, Claims},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::{
    directory::DirectoryEntry,
    name::DisplayName,
    new_guests::count_guest,
    profile::Profile,
    visit::{DailyVisit, note_visit},
};

const TOKEN_LIFE: TimeDelta = TimeDelta::hours(1);

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct GuestRequest {
    display_name: Option<DisplayName>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct RefreshRequest {
    refresh_token: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Session {
    uid: String,
    token: String,
    /// A guest's only way back in. It never changes, so a lost reply cannot lock them out.
    refresh_token: String,
    expires_at: DateTime<Utc>,
}

/// Creates a guest.
#[utoipa::path(post, path = "/api/auth/guest", tag = "Players", security(()), request_body = GuestRequest,
    responses((status = 200, description = "The new guest's tokens", body = Session),
        (status = 429, description = "`RESOURCE_EXHAUSTED`: too many new guests from this address within an hour")),
    extensions(("x-idempotent" = json!("never"))))]
pub(super) async fn sign_in_as_guest(
    ctx: Context,
    Body(request): Body<GuestRequest>,
) -> Result<Json<Session>> {
    let uid = PlayerId::new(ctx.new_id());
    let refresh_token = format!("{uid}.{}{}", ctx.new_id(), ctx.new_id());
    let name =
        request.display_name.unwrap_or_else(|| DisplayName::numbered("Guest", &mut ctx.rng()));
    let profile = Profile {
        is_guest: true,
        refresh_hash: Some(hash(&refresh_token)),
        ..Profile::new(uid.clone(), name, ctx.now())
    };
    ctx.commit(async |tx| {
        if tx.load::<Profile>(profile.key()).await?.is_none() {
            count_guest(&tx).await?;
            tx.put(&profile)?;
            tx.put(&DirectoryEntry::of(&profile))?;
            tx.put(&DailyVisit::new(&uid, profile.created_at, true))?;
        }
        Ok(())
    })
    .await?;
    session(&ctx, &uid, refresh_token, Some(profile.created_at.date_naive())).await
}

/// Trades a refresh token for a new token.
#[utoipa::path(post, path = "/api/auth/refresh", tag = "Players", security(()), request_body = RefreshRequest,
    responses((status = 200, description = "A new token", body = Session)))]
pub(super) async fn refresh(
    ctx: Context,
    Body(request): Body<RefreshRequest>,
) -> Result<Json<Session>> {
    let refresh_token = request.refresh_token.trim();
    let uid = PlayerId::new(refresh_token.split('.').next().unwrap_or_default());
    let profile = ctx.get::<Profile>(Profile::key_of(&uid)).await?;
    if profile.and_then(|profile| profile.refresh_hash) != Some(hash(refresh_token)) {
        return Err(Code::UNAUTHENTICATED.because("`refreshToken` is not valid."));
    }
    session(&ctx, &uid, refresh_token.to_owned(), note_visit(&ctx, &uid).await).await
}

async fn session(
    ctx: &Context,
    uid: &PlayerId,
    refresh_token: String,
    counted_on: Option<NaiveDate>,
) -> Result<Json<Session>> {
    let expires_at = ctx.wall_time() + TOKEN_LIFE;
    let claims = Claims::new(uid.as_str(), Audience::Player, expires_at).counted_on(counted_on);
    let token = ctx.sign_claims(&claims).await?;
    Ok(Json(Session { uid: uid.to_string(), token, refresh_token, expires_at }))
}

fn hash(refresh_token: &str) -> String {
    hex::encode(Sha256::digest(refresh_token))
}

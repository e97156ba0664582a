//! What a device is given when it signs in.

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use parlor_platform::{
    Context, Error, Result,
    tokens::{Audience, Claims},
};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use super::session::SessionId;
use crate::fingerprint::fingerprint;

pub(super) const TOKEN_LIFE: TimeDelta = TimeDelta::hours(1);

/// A refresh token or a device code: a uid, a dot, and random letters. Only its hash is stored.
#[derive(Clone)]
pub(crate) struct Secret(pub String);

impl Secret {
    pub(crate) fn new(ctx: &Context, uid: &PlayerId) -> Self {
        Self(format!("{uid}.{}{}", ctx.new_id(), ctx.new_id()))
    }

    pub(crate) fn given(text: &str) -> Self {
        Self(text.trim().to_owned())
    }

    /// Whose it claims to be.
    pub(crate) fn uid(&self) -> PlayerId {
        PlayerId::new(self.0.rsplit_once('.').map_or("", |(uid, _)| uid))
    }

    pub(crate) fn hash(&self) -> String {
        fingerprint(&self.0)
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Session)]
pub(crate) struct Credentials {
    uid: String,
    token: String,
    /// Good until the session is signed out. It never changes, so a lost reply cannot lock a player out.
    pub(super) refresh_token: String,
    expires_at: DateTime<Utc>,
    session_id: String,
}

impl Credentials {
    /// A new token of a session, whose player was last counted as active on `counted_on`.
    pub(crate) async fn issue(
        ctx: &Context,
        refresh_token: Secret,
        session: SessionId,
        counted_on: Option<NaiveDate>,
    ) -> Result<Self> {
        let uid = refresh_token.uid().to_string();
        let expires_at = ctx.wall_time() + TOKEN_LIFE;
        let claims = Claims::new(&uid, Audience::Player, expires_at);
        let token = ctx.sign_claims(&claims.of_session(&session.0).counted_on(counted_on)).await?;
        Ok(Self { uid, token, refresh_token: refresh_token.0, expires_at, session_id: session.0 })
    }
}

/// The id of a session or a passkey, if it could be one.
pub(crate) fn checked_id(id: String) -> Result<String> {
    if id.len() <= 32 && id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Ok(id);
    }
    Err(Error::invalid("`id` must be as it was listed: up to 32 letters and digits."))
}

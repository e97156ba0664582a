//! Sessions as their player sees them.

use std::cmp::Reverse;

use axum::Json;
use chrono::{DateTime, Utc};
use parlor_platform::{Context, Result, store::Page};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    area::{ExportPart, Section, json},
    players::{self, Caller, Profile, Session, SessionId, Sessions},
};

pub(super) const EXPORT: &[Section] =
    &[Section::new::<ExportedSessions>("sessions", |ctx, uid, part| json(export(ctx, uid, part)))];

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct SessionView {
    session_id: String,
    label: String,
    created_at: DateTime<Utc>,
    /// When it last got a token, which a device in use does every hour.
    last_used_at: DateTime<Utc>,
    /// Whether it is the one that asks.
    current: bool,
    /// Present for a refresh token of an earlier release, which other devices and saved links may hold too.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    shared: Option<bool>,
}

/// The last to be used comes first.
pub(super) async fn views(
    ctx: &Context,
    profile: &Profile,
    current: Option<&SessionId>,
) -> Result<Vec<SessionView>> {
    let mut sessions = Sessions::read(ctx, profile).await?.open;
    sessions.sort_by_key(|session| Reverse(session.last_used_at));
    let view = |session: Session| SessionView {
        current: Some(&session.id) == current,
        shared: session.label.is_none().then_some(true),
        session_id: session.id.0,
        label: session.label.unwrap_or_else(|| "Older devices and sign-in links".to_owned()),
        created_at: session.created_at,
        last_used_at: session.last_used_at,
    };
    Ok(sessions.into_iter().map(view).collect())
}

#[derive(Serialize, ToSchema)]
pub(super) struct SessionList {
    /// The last to be used comes first.
    items: Vec<SessionView>,
}

/// The caller's sessions. Sign-ins at an outside issuer are not listed.
#[utoipa::path(get, path = "/api/me/sessions", tag = "Players",
    responses((status = 200, description = "All of them", body = SessionList)))]
pub(super) async fn list_sessions(ctx: Context, caller: Caller) -> Result<Json<SessionList>> {
    let profile = caller.profile(&ctx).await?;
    Ok(Json(SessionList { items: views(&ctx, &profile, Some(&caller.session)).await? }))
}

#[derive(Serialize, ToSchema)]
struct ExportedSessions(Vec<SessionView>);

async fn export(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<ExportedSessions> {
    let read = async |_| {
        let profile = ctx.get(Profile::key_of(uid)).await?.ok_or_else(players::gone)?;
        Ok(Page { items: views(ctx, &profile, None).await?, cursor: None })
    };
    part.list("sessions", 100, read).await.map(ExportedSessions)
}

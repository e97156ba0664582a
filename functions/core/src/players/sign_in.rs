//! Guest sign-in, and refreshing a token.

use axum::{Json, http::HeaderMap};
use chrono::TimeDelta;
use futures::try_join;
use parlor_platform::{Code, Context, Error, Result, http::Body, store::Record};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    cookie::{Cookie, SetCookie},
    credentials::{Credentials, Secret},
    deletion::Deletion,
    directory::DirectoryEntry,
    label::label,
    name::DisplayName,
    new_guests::count_guest,
    profile::Profile,
    session::{Session, SessionId, Sessions},
    visit::{DailyVisit, note_visit},
};

/// Refreshing more often than this writes nothing.
const USE_NOTED_EVERY: TimeDelta = TimeDelta::minutes(10);

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct GuestRequest {
    display_name: Option<DisplayName>,
    /// What the session is listed as. Without it, that follows from the User-Agent.
    label: Option<DisplayName>,
    /// From a page of the API's own origin: answer with the session in the browser's cookie if it is
    /// still open, and otherwise put the new guest's there.
    cookie: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct RefreshRequest {
    refresh_token: String,
    /// From a page of the API's own origin: put this session in the browser's cookie.
    cookie: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct NoSession {
    /// Of a refresh token: whether its player has been deleted.
    deleted: bool,
}

/// Creates a guest.
#[utoipa::path(post, path = "/api/auth/guest", tag = "Players", security(()), request_body = GuestRequest,
    responses((status = 200, description = "The new guest's tokens", body = Credentials),
        (status = 429, description = "`RESOURCE_EXHAUSTED`: too many new guests from this address within an hour")),
    extensions(("x-idempotent" = json!("never"))))]
pub(super) async fn sign_in_as_guest(
    ctx: Context,
    headers: HeaderMap,
    cookie: Cookie,
    Body(request): Body<GuestRequest>,
) -> Result<(SetCookie, Json<Credentials>)> {
    let cookie = cookie.if_wanted(request.cookie);
    let resumed = match cookie.refresh_token() {
        Some(refresh_token) => resume(&ctx, refresh_token).await,
        None => Err(no_session(false)),
    };
    let credentials = match resumed {
        Err(error) if error.code() == Code::UNAUTHENTICATED => {
            create_guest(&ctx, request.display_name, &label(request.label, &headers)).await?
        }
        resumed => resumed?,
    };
    Ok((cookie.set(&credentials.refresh_token), Json(credentials)))
}

/// Trades a refresh token for a new token.
#[utoipa::path(post, path = "/api/auth/refresh", tag = "Players", security(()), request_body = RefreshRequest,
    responses((status = 200, description = "A new token", body = Credentials)))]
pub(super) async fn refresh(
    ctx: Context,
    cookie: Cookie,
    Body(request): Body<RefreshRequest>,
) -> Result<(SetCookie, Json<Credentials>)> {
    let refresh_token = Secret::given(&request.refresh_token);
    let credentials = resume(&ctx, refresh_token).await?;
    Ok((cookie.if_wanted(request.cookie).set(&credentials.refresh_token), Json(credentials)))
}

async fn create_guest(
    ctx: &Context,
    name: Option<DisplayName>,
    label: &str,
) -> Result<Credentials> {
    let uid = PlayerId::new(ctx.new_id());
    let refresh_token = Secret::new(ctx, &uid);
    let name = name.unwrap_or_else(|| DisplayName::numbered("Guest", &mut ctx.rng()));
    let now = ctx.now();
    let profile = Profile::guest(uid.clone(), name, &refresh_token, now);
    let mut sessions = Sessions::of(&profile, None);
    sessions.open = vec![Session::new(SessionId::first(&uid), &refresh_token, label, now)];
    ctx.commit(async |tx| {
        if tx.load::<Profile>(profile.key()).await?.is_none() {
            count_guest(&tx).await?;
            tx.put(&profile)?;
            tx.put(&sessions)?;
            tx.put(&DirectoryEntry::of(&profile))?;
            tx.put(&DailyVisit::new(&uid, now, true))?;
        }
        Ok(())
    })
    .await?;
    Credentials::issue(ctx, refresh_token, SessionId::first(&uid), Some(now.date_naive())).await
}

/// A new token, if `refresh_token` is that of an open session.
async fn resume(ctx: &Context, refresh_token: Secret) -> Result<Credentials> {
    let uid = refresh_token.uid();
    let hash = refresh_token.hash();
    let found = ctx.commit(async |tx| {
        let (profile, stored) = try_join!(
            tx.load::<Profile>(Profile::key_of(&uid)),
            tx.load::<Sessions>(Sessions::key_of(&uid))
        )?;
        let Some(profile) = profile else {
            return Err(no_session(ctx.get::<Deletion>(Deletion::key_of(&uid)).await?.is_some()));
        };
        // A deletion erases a stored list, so only a new one needs a transaction with the profile.
        if stored.is_some() {
            tx.release::<Profile>(profile.key());
        }
        let mut sessions = Sessions::of(&profile, stored);
        let session = sessions.open.iter_mut().find(|session| session.hash == hash);
        let session = session.ok_or_else(|| no_session(false))?;
        let id = session.id.clone();
        if tx.now() - session.last_used_at >= USE_NOTED_EVERY {
            session.last_used_at = tx.now();
            tx.put(&sessions)?;
        }
        Ok(id)
    });
    let session = found.await?;
    Credentials::issue(ctx, refresh_token, session, note_visit(ctx, &uid).await).await
}

fn no_session(deleted: bool) -> Error {
    Code::UNAUTHENTICATED
        .because("`refreshToken` is not valid, or has been signed out.")
        .with_details(NoSession { deleted })
}

//! Signing sessions out. One commit ends them, with their codes, sockets and phones.

use axum::{Json, extract::Path};
use futures::try_join;
use parlor_platform::{Context, Result, store::Tx};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    notify::silence_phones,
    players::{self, Caller, Profile, SessionId, Sessions},
    realtime::close_sockets,
};

/// Which of a player's sessions end.
#[derive(Clone, Copy)]
pub(super) enum Ending<'a> {
    One(&'a SessionId),
    /// Sign-ins at outside issuers end too.
    AllBut(Option<&'a SessionId>),
}

impl Ending<'_> {
    fn covers(self, id: &SessionId) -> bool {
        match self {
            Self::One(one) => id == one,
            Self::AllBut(spared) => Some(id) != spared,
        }
    }
}

#[derive(Clone, Copy, Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct SignedOut {
    /// How many of the listed sessions this request ended. A repeat finds none.
    pub signed_out: usize,
}

pub(super) async fn sign_out(tx: &Tx, profile: Profile, ending: Ending<'_>) -> Result<SignedOut> {
    let mut sessions = Sessions::load(tx, &profile).await?;
    let count = sessions.open.extract_if(.., |session| ending.covers(&session.id)).count();
    let has_issuer = match ending {
        Ending::One(_) => false,
        Ending::AllBut(spared) => players::end_outside_sign_ins(tx, &profile, spared).await?,
    };
    if count > 0 {
        tx.note(SignedOut { signed_out: count });
    }
    if count > 0 || has_issuer {
        sessions.codes.retain(|code| !ending.covers(&code.made_by));
        tx.put(&sessions)?;
        let ends = |id: &SessionId| ending.covers(id);
        try_join!(close_sockets(tx, &profile.uid, ends), silence_phones(tx, &profile.uid, ends))?;
        players::mark_sign_out(tx, profile, &sessions)?;
    }
    // An earlier attempt of this commit may have done the work.
    Ok(tx.noted().unwrap_or_default())
}

/// Signs out one of the caller's sessions, which may be their own. One that is not there counts as
/// signed out, so that a retry succeeds.
#[utoipa::path(delete, path = "/api/me/sessions/{id}", tag = "Players", params(("id" = String, Path)),
    responses((status = 200, description = "It is signed out", body = SignedOut)))]
pub(super) async fn sign_out_session(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<SignedOut>> {
    let id = SessionId(players::checked_id(id)?);
    let ended = ctx.commit(async |tx| {
        // A session that has signed itself out may ask again.
        let profile = match id == caller.session {
            true => tx.load(Profile::key_of(&caller.uid)).await?.ok_or_else(players::gone)?,
            false => players::require(&tx, &caller).await?,
        };
        sign_out(&tx, profile, Ending::One(&id)).await
    });
    ended.await.map(Json)
}

/// Signs out every session but the caller's, and ends their other sign-ins at outside issuers.
#[utoipa::path(delete, path = "/api/me/sessions", tag = "Players",
    responses((status = 200, description = "They are signed out", body = SignedOut)))]
pub(super) async fn sign_out_others(ctx: Context, caller: Caller) -> Result<Json<SignedOut>> {
    let ended = ctx.commit(async |tx| {
        let profile = players::require(&tx, &caller).await?;
        sign_out(&tx, profile, Ending::AllBut(Some(&caller.session))).await
    });
    ended.await.map(Json)
}

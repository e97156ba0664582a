//! Signing in with a passkey.

use axum::{Json, http::HeaderMap};
use parlor_platform::{Context, Result, http::Body};

use super::opening::NewSession;
use crate::{
    passkeys::{PasskeyAnswer, PasskeyOptions, Proof, unknown_passkey},
    players::{self, Credentials, Profile, Sessions},
};

/// What to ask a device for, to sign in with any passkey that it has for this domain. It stores nothing.
#[utoipa::path(post, path = "/api/auth/passkey/options", tag = "Players", security(()),
    responses((status = 200, description = "The options of `navigator.credentials.get`", body = PasskeyOptions),
        (status = 400, description = "`FAILED_PRECONDITION`: Parlor was reached at an IP address")))]
pub(super) async fn passkey_sign_in_options(ctx: Context) -> Result<Json<PasskeyOptions>> {
    Proof::ask(&ctx).await.map(Json)
}

/// Opens a new session of the player whose passkey has answered.
#[utoipa::path(post, path = "/api/auth/passkey", tag = "Players", security(()), request_body = PasskeyAnswer,
    responses((status = 200, description = "The new session's tokens", body = Credentials),
        (status = 401, description = "The answer is replayed, late or from another origin, or the passkey or its player is gone"),
        (status = 429, description = "`RESOURCE_EXHAUSTED`: thirty devices have signed in by this passkey within an hour")),
    extensions(("x-idempotent" = json!("never"))))]
pub(super) async fn sign_in_with_passkey(
    ctx: Context,
    headers: HeaderMap,
    Body(answer): Body<PasskeyAnswer>,
) -> Result<Json<Credentials>> {
    let proof = Proof::read(&ctx, &answer).await?;
    let session = NewSession::new(&ctx, &proof.uid, players::label(answer.label, &headers));
    ctx.commit(async |tx| {
        let profile = tx.load::<Profile>(Profile::key_of(&proof.uid)).await?;
        let profile = profile.ok_or_else(unknown_passkey)?;
        if session.is_in(&Sessions::load(&tx, &profile).await?) {
            return Ok(());
        }
        proof.accept(&tx, &profile).await?;
        session.open(&tx, &profile, &format!("passkey-{}", proof.passkey_id)).await
    })
    .await?;
    session.credentials(&ctx).await.map(Json)
}

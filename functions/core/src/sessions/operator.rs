//! The operator's view of a player's ways in, and signing them all out.

use axum::{Json, extract::Path};
use futures::try_join;
use parlor_platform::{Context, Result, http::Body};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    listing::{SessionView, views},
    sign_out::{Ending, SignedOut, sign_out},
};
use crate::{
    access::{Act, Reason, may},
    passkeys::Passkeys,
    players::{self, Allowed, Profile},
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct WaysIn {
    /// The last to be used comes first.
    items: Vec<SessionView>,
    /// How many they have.
    passkeys: usize,
    /// The issuers whose tokens sign in as this player.
    issuers: Vec<String>,
    /// Whether those were linked to a guest, and so can be unlinked.
    can_unlink: bool,
}

/// A player's sessions, and what else would let them sign in.
#[utoipa::path(get, path = "/api/admin/users/{uid}/sessions", tag = "Operator", params(("uid" = String, Path)),
    responses((status = 200, description = "Their ways in", body = WaysIn)))]
pub(super) async fn list_player_sessions(
    ctx: Context,
    _: Allowed<may::Read>,
    Path(uid): Path<String>,
) -> Result<Json<WaysIn>> {
    let profile = Profile::read(&ctx, &PlayerId::new(uid)).await?;
    let (items, passkeys, issuers) = try_join!(
        views(&ctx, &profile, None),
        Passkeys::read(&ctx, &profile),
        players::issuers_of(&ctx, &profile)
    )?;
    let can_unlink = profile.began_as_guest() && !issuers.is_empty();
    Ok(Json(WaysIn { items, passkeys: passkeys.count(), issuers, can_unlink }))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct SignOutRequest {
    reason: Option<Reason>,
    /// Whether their passkeys go too: false unless given.
    remove_passkeys: Option<bool>,
    /// Whether the identities that were linked to them go too, which makes them a guest again: false unless given.
    unlink: Option<bool>,
}

/// Signs out all of a player's sessions, and ends their sign-ins at outside issuers. A guest with no
/// passkey can never sign in again.
#[utoipa::path(post, path = "/api/admin/users/{uid}/sign-out", tag = "Operator",
    params(("uid" = String, Path)), request_body = SignOutRequest,
    responses((status = 200, description = "They are signed out", body = SignedOut),
        (status = 400, description = "`FAILED_PRECONDITION`: `unlink`, for a player who did not begin as a guest")))]
pub(super) async fn sign_out_player(
    ctx: Context,
    operator: Allowed<may::Moderate>,
    Path(uid): Path<String>,
    Body(request): Body<SignOutRequest>,
) -> Result<Json<SignedOut>> {
    let uid = PlayerId::new(uid);
    let ended = ctx.commit(async |tx| {
        let profile = Profile::load(&tx, &uid).await?;
        let passkeys = match request.remove_passkeys {
            Some(true) => Passkeys::load(&tx, &profile).await?.remove(&tx, |_| true).await?,
            _ => 0,
        };
        let ended = sign_out(&tx, profile, Ending::AllBut(None)).await?;
        let unlinks = request.unlink == Some(true);
        if unlinks {
            players::unlink(&tx, &uid).await?;
        }
        let act = Act::on_player("player.sign_out", &uid)
            .because(request.reason.as_ref())
            .with("sessions", ended.signed_out)
            .with("passkeys", passkeys)
            .with("unlinked", unlinks);
        operator.log(&tx, act).await.map(|()| ended)
    });
    ended.await.map(Json)
}

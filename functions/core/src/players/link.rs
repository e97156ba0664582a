//! Tying an outside identity to a guest, and untying it.

use axum::Json;
use parlor_platform::{Code, Context, Error, Result, Status, http::Body, store::Tx};
use parlor_rules::PlayerId;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    caller::{Caller, require},
    identity::{Identity, IdentityId},
    listing,
    me::ProfileView,
    oidc::{self, Person},
    outside_sign_in::tie,
    profile::Profile,
    recognition::recognise,
    suspension::Outstanding,
    uid::native_uid,
    way_in::{Way, announce_way_in},
};

/// Only anonymous identities can pile up, since any other ends a player's time as a guest.
const MOST_IDENTITIES: usize = 4;

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct LinkRequest {
    /// An ID token of a configured issuer, which has not yet been used as a bearer token.
    id_token: String,
}

/// Ties an outside identity to this guest, who keeps their uid and all that goes with it.
#[utoipa::path(post, path = "/api/auth/link", tag = "Players", request_body = LinkRequest, responses(
    (status = 200, description = "The profile", body = ProfileView),
    (status = 409, description = "The identity belongs to another player")))]
pub(super) async fn link_identity(
    ctx: Context,
    caller: Caller,
    Body(request): Body<LinkRequest>,
) -> Result<Json<ProfileView>> {
    let person = match oidc::verify(&ctx, request.id_token.trim()).await {
        Ok(Some(person)) => recognise(&ctx, person).await?,
        Ok(None) => return Err(bad_token("It must be an ID token of a configured issuer.")),
        Err(error) if error.code().status == Status::Unauthenticated => {
            return Err(bad_token(error.message()));
        }
        Err(error) => return Err(error),
    };
    let profile = ctx.commit(async |tx| link(&tx, &caller, &person).await).await?;
    Ok(Json(ProfileView::at(profile, ctx.now())))
}

async fn link(tx: &Tx, caller: &Caller, person: &Person) -> Result<Profile> {
    let (profile, identity) =
        futures::try_join!(require(tx, caller), tx.load::<Identity>(IdentityId::of(person).key()))?;
    match identity {
        Some(identity) if identity.has_revoked(person.signed_in_at) => {
            return Err(bad_token(
                "It is from before its player was deleted or signed out. Sign in again.",
            ));
        }
        Some(identity) if identity.is_in_use && identity.uid == profile.uid => {}
        Some(identity) if identity.is_in_use => return Err(in_use()),
        _ if was_imported(tx, person).await? => return Err(in_use()),
        _ if !profile.is_guest || profile.identities.len() >= MOST_IDENTITIES => {
            return Err(Code::FAILED_PRECONDITION
                .because("This player has an identity already. Only a guest can link one."));
        }
        Some(identity) => {
            if let Some(suspension) = Outstanding::take(tx, &identity.id).await? {
                return Err(suspension.refusal());
            }
        }
        None => {}
    }
    if !profile.identities.contains(&IdentityId::of(person)) {
        announce_way_in(tx, &profile.uid, Way::Identity, &person.issuer, "links").await?;
    }
    tie(tx, person, profile).await
}

/// Linking such a person to a guest would strand the rating that waits for them.
async fn was_imported(tx: &Tx, person: &Person) -> Result<bool> {
    let Some(uid) = native_uid(person) else { return Ok(false) };
    let profile = tx.load::<Profile>(Profile::key_of(&uid)).await?;
    Ok(profile.is_some_and(|profile| profile.is_unclaimed()))
}

fn bad_token(reason: &str) -> Error {
    Code::UNAUTHENTICATED.because(format!("`idToken` is refused. {reason}"))
}

fn in_use() -> Error {
    Code::ALREADY_EXISTS
        .because("`idToken` belongs to another player. Use it as the bearer token to play as them.")
}

/// Makes a player who began as a guest one again, and frees their identities. Anyone else would be
/// left with a profile that waits to be claimed.
pub(crate) async fn unlink(tx: &Tx, uid: &PlayerId) -> Result<()> {
    let profile = Profile::load(tx, uid).await?;
    if !profile.began_as_guest() {
        return Err(Code::FAILED_PRECONDITION
            .because("This player began with their identity, so it cannot be unlinked."));
    }
    for mut identity in Identity::load_all(tx, &profile.identities).await? {
        identity.revoke(tx.ctx().wall_time().timestamp());
        tx.put(&identity)?;
    }
    listing::save(tx, &Profile { is_guest: true, identities: Vec::new(), ..profile }).await
}

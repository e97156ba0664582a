//! Adding a passkey.

use std::ops::RangeInclusive;

use axum::{Json, http::HeaderMap};
use futures::try_join;
use parlor_platform::{Code, Context, Error, Result, http::Body};
use parlor_rules::PlayerId;
use serde_json::json;
use webauthn_rs::prelude::{PasskeyRegistration, RegisterPublicKeyCredential};

use super::{
    ceremony::{PasskeyAnswer, PasskeyOptions},
    listing::PasskeyView,
    proof::{key_of, user_handle},
    relying_party::relying_party,
    stored::{Owner, Passkeys, StoredPasskey, passkey_id},
};
use crate::players::{self, Caller, ExistingCaller, Way};

const MOST_PASSKEYS: usize = 10;
/// As WebAuthn has it.
const ID_BYTES: RangeInclusive<usize> = 16..=1023;
/// A device's certificates would be stored with its key, though none are asked for.
const LARGEST_KEY: usize = 4096;

/// What to ask a device for, to make a passkey for the caller. It stores nothing.
#[utoipa::path(post, path = "/api/me/passkeys/options", tag = "Players",
    responses((status = 200, description = "The options of `navigator.credentials.create`", body = PasskeyOptions),
        (status = 400, description = "`FAILED_PRECONDITION`: the caller has ten passkeys, or Parlor was reached at an IP address")))]
pub(super) async fn new_passkey_options(
    ctx: Context,
    caller: Caller,
) -> Result<Json<PasskeyOptions>> {
    let profile = caller.profile(&ctx).await?;
    let passkeys = Passkeys::read(&ctx, &profile).await?;
    require_room(&passkeys)?;
    let known = passkeys.all.iter().map(|it| Ok(key_of(it)?.cred_id().clone()));
    let known = known.collect::<Result<_>>()?;
    let name = &profile.display_name;
    let (options, state) = relying_party(&ctx)?
        .start_passkey_registration(user_handle(&profile)?, name, name, Some(known))
        .map_err(Error::internal)?;

    let mut options = json!(options.public_key);
    // A device that has never seen the player must be able to find it, with no name to go by.
    options["authenticatorSelection"]["residentKey"] = json!("required");
    options["authenticatorSelection"]["requireResidentKey"] = json!(true);
    // Android fails on the library's other extensions, and nothing here reads them.
    options["extensions"] = json!({"credProps": true});
    PasskeyOptions::new(&ctx, options, json!((&caller.uid, state))).await.map(Json)
}

/// Adds the passkey that a device has made. The caller stays a guest, if they were one.
#[utoipa::path(post, path = "/api/me/passkeys", tag = "Players", request_body = PasskeyAnswer,
    responses((status = 200, description = "The passkey", body = PasskeyView),
        (status = 400, description = "`INVALID_ARGUMENT`: the answer is late, replayed or from another origin. `FAILED_PRECONDITION`: the caller has ten passkeys"),
        (status = 409, description = "`ALREADY_EXISTS`: it is another player's"),
        (status = 429, description = "`RESOURCE_EXHAUSTED`: thirty were added within an hour")))]
pub(super) async fn add_passkey(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    headers: HeaderMap,
    Body(answer): Body<PasskeyAnswer>,
) -> Result<Json<PasskeyView>> {
    let credential: RegisterPublicKeyCredential = answer.credential()?;
    // Not 401, which would tell a client that its token is at fault.
    let ticket = answer.ticket::<(PlayerId, PasskeyRegistration)>(&ctx, Code::INVALID_ARGUMENT);
    let ticket = ticket.await?;
    let uid = &ticket.state.0;
    if *uid != caller.uid {
        return Err(Error::invalid("`ticket` was given to another player."));
    }
    let party = relying_party(&ctx)?;
    let key = ticket.check(|(_, state)| party.finish_passkey_registration(&credential, state))?;
    if !ID_BYTES.contains(&key.cred_id().len()) {
        return Err(Error::invalid("`credential` must have an id of 16 to 1,023 bytes."));
    }
    let new = StoredPasskey {
        id: passkey_id(key.cred_id()),
        label: players::label(answer.label, &headers),
        created_at: ctx.now(),
        last_used_at: None,
        key: json!(key).to_string(),
    };
    if new.key.len() > LARGEST_KEY {
        return Err(Error::invalid("`credential` holds a key of more than 4 KB."));
    }

    let added = ctx.commit(async |tx| {
        let (profile, owner) =
            try_join!(players::require(&tx, &caller), tx.load::<Owner>(Owner::key_of(&new.id)))?;
        let mut passkeys = Passkeys::load(&tx, &profile).await?;
        if let Some(known) = passkeys.all.iter().find(|known| known.id == new.id) {
            return Ok(known.clone());
        }
        if owner.is_some() {
            return Err(Code::ALREADY_EXISTS.because("This passkey is another player's."));
        }
        require_room(&passkeys)?;
        ticket.use_up(&tx).await?;
        passkeys.all.push(new.clone());
        tx.put(&passkeys)?;
        tx.put(&Owner { id: new.id.clone(), uid: uid.clone() })?;
        players::announce_way_in(&tx, uid, Way::Passkey, &new.label, "new-passkeys").await?;
        Ok(new.clone())
    });
    Ok(Json(added.await?.into()))
}

fn require_room(passkeys: &Passkeys) -> Result<()> {
    if passkeys.count() < MOST_PASSKEYS {
        return Ok(());
    }
    Err(Code::FAILED_PRECONDITION
        .because(format!("A player may have {MOST_PASSKEYS} passkeys. Remove one first.")))
}

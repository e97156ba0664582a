//! A device's proof that it holds a player's passkey.

use parlor_platform::{Code, Context, Error, Result, store::Tx};
use parlor_rules::PlayerId;
use serde_json::{Value, json};
use webauthn_rs::prelude::{
    DiscoverableAuthentication, Passkey, PublicKeyCredential, Uuid, WebauthnError, WebauthnResult,
};

use super::{
    ceremony::{PasskeyAnswer, PasskeyOptions, Ticket},
    relying_party::relying_party,
    stored::{Owner, Passkeys, StoredPasskey, passkey_id},
};
use crate::{fingerprint::fingerprint, players::Profile};

/// An answer that has yet to be checked.
pub(crate) struct Proof {
    /// Whose passkey it claims to come from.
    pub uid: PlayerId,
    pub passkey_id: String,
    credential: PublicKeyCredential,
    ticket: Ticket<DiscoverableAuthentication>,
}

impl Proof {
    pub(crate) async fn ask(ctx: &Context) -> Result<PasskeyOptions> {
        let question = relying_party(ctx)?.start_discoverable_authentication();
        let (mut options, state) = question.map_err(Error::internal)?;
        options.public_key.extensions = None;
        PasskeyOptions::new(ctx, json!(options.public_key), json!(state)).await
    }

    pub(crate) async fn read(ctx: &Context, answer: &PasskeyAnswer) -> Result<Self> {
        let credential: PublicKeyCredential = answer.credential()?;
        let ticket = answer.ticket(ctx, Code::UNAUTHENTICATED).await?;
        let owner = Owner::key_of(&passkey_id(credential.get_credential_id()));
        let owner = ctx.get::<Owner>(owner).await?.ok_or_else(unknown_passkey)?;
        Ok(Self { uid: owner.uid, passkey_id: owner.id, credential, ticket })
    }

    /// Checks it against the player's key, and stages that it has been used.
    pub(crate) async fn accept(&self, tx: &Tx, profile: &Profile) -> Result<()> {
        let mut passkeys = Passkeys::load(tx, profile).await?;
        let stored = passkeys.all.iter_mut().find(|stored| stored.id == self.passkey_id);
        let stored = stored.ok_or_else(unknown_passkey)?;
        self.ticket.use_up(tx).await?;

        let mut key = key_of(stored)?;
        let party = relying_party(tx.ctx())?;
        let handle = user_handle(profile)?;
        let outcome = self.ticket.check(|state| {
            self.check_what_the_library_does_not(handle)?;
            party.finish_discoverable_authentication_v2(&self.credential, state.clone(), &key)
        })?;
        key.update_credential(&outcome);
        stored.key = json!(key).to_string();
        stored.last_used_at = Some(tx.now());
        tx.put(&passkeys)
    }

    fn check_what_the_library_does_not(&self, handle: Uuid) -> WebauthnResult<()> {
        let client: Value = serde_json::from_slice(&self.credential.response.client_data_json)?;
        if client["crossOrigin"] == true {
            return Err(WebauthnError::CredentialCrossOrigin);
        }
        match self.credential.get_user_unique_id() {
            Some(claimed) if !claimed.is_empty() && claimed != handle.as_bytes() => {
                Err(WebauthnError::InvalidUserUniqueId)
            }
            _ => Ok(()),
        }
    }
}

/// What a device files the player's passkey under.
pub(super) fn user_handle(profile: &Profile) -> Result<Uuid> {
    Uuid::parse_str(&fingerprint(&format!("passkeys {}", profile.uid))).map_err(Error::internal)
}

pub(super) fn key_of(stored: &StoredPasskey) -> Result<Passkey> {
    serde_json::from_str(&stored.key).map_err(Error::internal)
}

pub(crate) fn unknown_passkey() -> Error {
    Code::UNAUTHENTICATED
        .because("This passkey opens no account. It was removed, or its player was deleted.")
}

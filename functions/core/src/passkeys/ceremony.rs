//! A question to a device, and its answer.
//!
//! What was asked travels with the client in a signed ticket, so that a stranger who only asks causes
//! no write. A ticket is stored once it has been answered, which is what refuses a replay.

use chrono::TimeDelta;
use parlor_platform::{
    Code, Context, Error, Result, Status,
    store::{Key, Record, Table, Tx},
    tokens::Audience,
};
use parlor_rules::Time;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use tracing::Dispatch;
use utoipa::ToSchema;
use webauthn_rs::prelude::{WebauthnError, WebauthnResult};

use crate::{fingerprint::fingerprint, players::DisplayName, tables};

const TICKET_LIFE: TimeDelta = TimeDelta::minutes(5);

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PasskeyOptions {
    /// In WebAuthn's JSON form, with bytes as base64url.
    #[schema(value_type = HashMap<String, Value>)]
    public_key: Value,
    /// Send it back with the answer. It is good once, for five minutes.
    ticket: String,
}

impl PasskeyOptions {
    pub(super) async fn new(ctx: &Context, public_key: Value, state: Value) -> Result<Self> {
        let (ticket, _) =
            ctx.sign_token(&state.to_string(), Audience::Passkey, TICKET_LIFE).await?;
        Ok(Self { public_key, ticket })
    }
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct PasskeyAnswer {
    /// As it came with the options.
    ticket: String,
    /// What the device answered, in WebAuthn's JSON form.
    #[schema(value_type = HashMap<String, Value>)]
    credential: Value,
    /// What the passkey or the session is listed as. Without it, that follows from the User-Agent.
    pub label: Option<DisplayName>,
}

impl PasskeyAnswer {
    pub(super) fn credential<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(&self.credential).map_err(|_| {
            Error::invalid("`credential` must be the device's answer, in WebAuthn's JSON form.")
        })
    }

    /// What was asked. A ticket that is not valid is refused with `code`.
    pub(super) async fn ticket<S: DeserializeOwned>(
        &self,
        ctx: &Context,
        code: Code,
    ) -> Result<Ticket<S>> {
        let not_valid = || code.because("`ticket` is not valid, or has expired. Begin again.");
        let claims = match ctx.verify_token(self.ticket.trim()).await {
            Ok(claims) if claims.aud == Audience::Passkey => claims,
            Err(error) if error.code().status != Status::Unauthenticated => return Err(error),
            _ => return Err(not_valid()),
        };
        let state = serde_json::from_str(&claims.sub).map_err(|_| not_valid())?;
        Ok(Ticket { state, id: fingerprint(&claims.sub), code })
    }
}

pub(super) struct Ticket<S> {
    pub state: S,
    id: String,
    code: Code,
}

impl<S> Ticket<S> {
    pub(super) async fn use_up(&self, tx: &Tx) -> Result<()> {
        let used =
            UsedTicket { id: self.id.clone(), expired_by: tx.ctx().wall_time() + TICKET_LIFE };
        if tx.load::<UsedTicket>(used.key()).await?.is_some() {
            return Err(self.code.because("`ticket` has been used. Begin again."));
        }
        tx.put(&used)
    }

    /// Runs one of the library's checks. It logs a bad answer as an error, with all its bytes, which
    /// would let anyone raise the alarm. So it is given no log.
    pub(super) fn check<T>(&self, check: impl FnOnce(&S) -> WebauthnResult<T>) -> Result<T> {
        let outcome = tracing::dispatcher::with_default(&Dispatch::none(), || check(&self.state));
        outcome.map_err(|error| {
            let reason = match error {
                WebauthnError::InvalidRPOrigin | WebauthnError::CredentialCrossOrigin => {
                    "comes from an origin that is neither Parlor's own nor in PasskeyOrigins, or from a frame in another"
                }
                WebauthnError::InvalidRPIDHash => "is for another domain",
                WebauthnError::MismatchedChallenge => "answers other options than those of `ticket`",
                WebauthnError::UserNotPresent | WebauthnError::UserNotVerified => {
                    "comes from a device that did not verify its user"
                }
                WebauthnError::CredentialPossibleCompromise => {
                    "counts fewer uses than before, so the passkey may have been copied"
                }
                WebauthnError::CredentialExcludedFromRequest => "is a passkey that is here already",
                _ => "is damaged, is not rightly signed, or has a key that is neither ES256 nor RS256",
            };
            self.code.because(format!("`credential` {reason}."))
        })
    }
}

/// It names nobody.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct UsedTicket {
    id: String,
    expired_by: Time,
}

impl Record for UsedTicket {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "usedTicket";

    fn key(&self) -> Key {
        Key::new(format!("ticket#{}", self.id), "used")
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.expired_by + TimeDelta::hours(1))
    }
}

//! A token's claims, and the key that signs and checks them.

use chrono::NaiveDate;
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Code, Error, Result, Time};

/// The `iss` of Parlor's own tokens.
pub const ISSUER: &str = "parlor";

const SHORTEST_KEY: usize = 32;

/// What a token is good for. One for a socket opens no route, and the other way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Audience {
    /// A player's routes.
    Player,
    /// The operator's routes, for an admin who has no name.
    Operator,
    /// The operator's routes, as far as the token's role allows.
    NamedOperator,
    /// Opening a WebSocket.
    Socket,
    /// Finishing what was begun with a passkey.
    Passkey,
}

/// What a token says.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claims {
    iss: String,
    /// Whose it is.
    pub sub: String,
    /// What it is for.
    pub aud: Audience,
    /// What a named operator may do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<String>,
    /// The session that a player's token or a socket's ticket comes from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sid: Option<String>,
    exp: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    day: Option<NaiveDate>,
}

impl Claims {
    /// Claims that hold until `expires_at`.
    pub fn new(subject: &str, audience: Audience, expires_at: Time) -> Self {
        Self {
            iss: ISSUER.to_owned(),
            sub: subject.to_owned(),
            aud: audience,
            role: None,
            sid: None,
            exp: expires_at.timestamp(),
            day: None,
        }
    }

    /// The claims of an operator with a name and a role.
    pub fn of_operator(name: &str, role: &str, expires_at: Time) -> Self {
        Self { role: Some(role.to_owned()), ..Self::new(name, Audience::NamedOperator, expires_at) }
    }

    /// These claims, which come from the session `id`.
    pub fn of_session(self, id: &str) -> Self {
        Self { sid: Some(id.to_owned()), ..self }
    }

    /// These claims, which also say that their player has been counted as active on `day`.
    pub fn counted_on(self, day: Option<NaiveDate>) -> Self {
        Self { day, ..self }
    }

    /// Whether they say that their player has been counted as active on `day`.
    pub fn is_counted_on(&self, day: NaiveDate) -> bool {
        self.day == Some(day)
    }
}

/// A secret that signs tokens. It has no `Debug`, so it cannot end up in a log.
#[derive(Clone)]
pub struct SigningKey {
    pub(super) id: String,
    secret: String,
}

impl SigningKey {
    /// Takes a secret of at least 32 characters.
    pub fn new(secret: &str) -> Result<Self> {
        let secret = secret.trim().to_owned();
        if secret.len() < SHORTEST_KEY {
            return Err(Error::internal(format!(
                "a signing key has at least {SHORTEST_KEY} characters"
            )));
        }
        Ok(Self { id: hex::encode(&Sha256::digest(&secret)[..6]), secret })
    }

    /// Half of the digest, so that it cannot be extended.
    pub(super) fn hash(&self, data: &[u8]) -> String {
        let digest = Sha256::new().chain_update(&self.secret).chain_update(data).finalize();
        hex::encode(&digest[..16])
    }

    /// Makes a token.
    pub fn sign(&self, claims: &Claims) -> Result<String> {
        let mut header = Header::new(Algorithm::HS256);
        header.kid = Some(self.id.clone());
        let key = EncodingKey::from_secret(self.secret.as_bytes()).map_err(Error::internal)?;
        jsonwebtoken::encode(&header, claims, &key).map_err(Error::internal)
    }

    pub(super) fn verify(&self, token: &str, now: Time) -> Result<Claims> {
        let mut validation = Validation::new(Algorithm::HS256);
        validation.set_issuer(&[ISSUER]);
        // The library would read the system clock.
        validation.validate_exp = false;
        validation.validate_aud = false;
        let key = DecodingKey::from_secret(self.secret.as_bytes()).map_err(Error::internal)?;
        let claims: Claims =
            jsonwebtoken::decode(token, &key, &validation).map_err(|_| not_valid())?.claims;
        if claims.exp <= now.timestamp() {
            return Err(Code::UNAUTHENTICATED.because("The token has expired."));
        }
        Ok(claims)
    }
}

pub(super) fn not_valid() -> Error {
    Code::UNAUTHENTICATED.because("The token is not valid.")
}

//! Parlor's own tokens: HS256 JWTs under a key from Secrets Manager.

mod keyring;

use chrono::TimeDelta;
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Code, Context, Error, Result, Time};

/// The `iss` of Parlor's own tokens.
pub const ISSUER: &str = "parlor";
const SHORTEST_KEY: usize = 32;

/// What a token is good for. One for a socket opens no route, and the other way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Audience {
    /// A player's routes.
    Player,
    /// The operator's routes.
    Operator,
    /// Opening a WebSocket.
    Socket,
}

/// What a token says.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claims {
    iss: String,
    /// Whose it is.
    pub sub: String,
    /// What it is for.
    pub aud: Audience,
    exp: i64,
}

impl Claims {
    /// Claims that hold until `expires_at`.
    pub fn new(subject: &str, audience: Audience, expires_at: Time) -> Self {
        Self {
            iss: ISSUER.to_owned(),
            sub: subject.to_owned(),
            aud: audience,
            exp: expires_at.timestamp(),
        }
    }
}

/// A secret that signs tokens. It has no `Debug`, so it cannot end up in a log.
#[derive(Clone)]
pub struct SigningKey {
    id: String,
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

    /// Makes a token.
    pub fn sign(&self, claims: &Claims) -> Result<String> {
        let mut header = Header::new(Algorithm::HS256);
        header.kid = Some(self.id.clone());
        let key = EncodingKey::from_secret(self.secret.as_bytes()).map_err(Error::internal)?;
        jsonwebtoken::encode(&header, claims, &key).map_err(Error::internal)
    }

    fn verify(&self, token: &str, now: Time) -> Result<Claims> {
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

fn not_valid() -> Error {
    Code::UNAUTHENTICATED.because("The token is not valid.")
}

impl Context {
    /// Makes a token under the current key, and says when it expires.
    pub async fn sign_token(
        &self,
        subject: &str,
        audience: Audience,
        life: TimeDelta,
    ) -> Result<(String, Time)> {
        let expires_at = self.wall_time() + life;
        let token =
            keyring::current(self).await?.sign(&Claims::new(subject, audience, expires_at))?;
        Ok((token, expires_at))
    }

    /// Checks a token against the current key, or the one before it. The caller checks the audience.
    pub async fn verify_token(&self, token: &str) -> Result<Claims> {
        let key_id = jsonwebtoken::decode_header(token)
            .ok()
            .and_then(|header| header.kid)
            .ok_or_else(not_valid)?;
        keyring::find(self, &key_id).await?.ok_or_else(not_valid)?.verify(token, self.wall_time())
    }
}

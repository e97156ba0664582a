//! Parlor's own tokens: HS256 JWTs under a key from Secrets Manager.

mod key;
pub(crate) mod keyring;

use chrono::TimeDelta;
use key::not_valid;
pub use key::{Audience, Claims, ISSUER, SigningKey};

use crate::{Context, Result, Time};

impl Context {
    /// Makes a token under the current key, and says when it expires.
    pub async fn sign_token(
        &self,
        subject: &str,
        audience: Audience,
        life: TimeDelta,
    ) -> Result<(String, Time)> {
        let expires_at = self.wall_time() + life;
        Ok((self.sign_claims(&Claims::new(subject, audience, expires_at)).await?, expires_at))
    }

    /// Makes a token that says `claims`, under the current key.
    pub async fn sign_claims(&self, claims: &Claims) -> Result<String> {
        keyring::current(self).await?.sign(claims)
    }

    /// A hash of `data` that only a holder of the current key can work out. A rotation changes it.
    pub async fn keyed_hash(&self, data: &[u8]) -> Result<String> {
        Ok(keyring::current(self).await?.hash(data))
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

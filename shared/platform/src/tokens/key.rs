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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    day: Option<NaiveDate>,
}

/// What the token of an operator with a name and a role says.
///
/// Its audience is no [`Audience`]. Code that knows no roles, such as release 0.1.0 after a
/// rollback, then refuses the token, and does not take its holder for an admin.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OperatorClaims {
    iss: String,
    /// The operator's name.
    pub sub: String,
    aud: NamedOperator,
    /// What they may do.
    pub role: String,
    exp: i64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum NamedOperator {
    #[serde(rename = "named-operator")]
    Audience,
}

impl OperatorClaims {
    /// Claims that hold until `expires_at`.
    pub fn new(name: &str, role: &str, expires_at: Time) -> Self {
        Self {
            iss: ISSUER.to_owned(),
            sub: name.to_owned(),
            aud: NamedOperator::Audience,
            role: role.to_owned(),
            exp: expires_at.timestamp(),
        }
    }
}

/// What any of Parlor's tokens says.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum AnyClaims {
    /// A player's, a socket's, or that of an operator without a name.
    Plain(Claims),
    /// That of an operator with a name and a role.
    Operator(OperatorClaims),
}

impl Claims {
    /// Claims that hold until `expires_at`.
    pub fn new(subject: &str, audience: Audience, expires_at: Time) -> Self {
        Self {
            iss: ISSUER.to_owned(),
            sub: subject.to_owned(),
            aud: audience,
            exp: expires_at.timestamp(),
            day: None,
        }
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

    /// Makes a token.
    pub fn sign(&self, claims: &Claims) -> Result<String> {
        self.encode(claims)
    }

    /// Makes a token for an operator with a name and a role.
    pub fn sign_for_operator(&self, claims: &OperatorClaims) -> Result<String> {
        self.encode(claims)
    }

    /// Half of the digest, so that it cannot be extended.
    pub(super) fn hash(&self, data: &[u8]) -> String {
        let digest = Sha256::new().chain_update(&self.secret).chain_update(data).finalize();
        hex::encode(&digest[..16])
    }

    fn encode(&self, claims: &impl Serialize) -> Result<String> {
        let mut header = Header::new(Algorithm::HS256);
        header.kid = Some(self.id.clone());
        let key = EncodingKey::from_secret(self.secret.as_bytes()).map_err(Error::internal)?;
        jsonwebtoken::encode(&header, claims, &key).map_err(Error::internal)
    }

    pub(super) fn verify(&self, token: &str, now: Time) -> Result<AnyClaims> {
        let mut validation = Validation::new(Algorithm::HS256);
        validation.set_issuer(&[ISSUER]);
        // The library would read the system clock.
        validation.validate_exp = false;
        validation.validate_aud = false;
        let key = DecodingKey::from_secret(self.secret.as_bytes()).map_err(Error::internal)?;
        let claims: AnyClaims =
            jsonwebtoken::decode(token, &key, &validation).map_err(|_| not_valid())?.claims;
        let (AnyClaims::Plain(Claims { exp, .. })
        | AnyClaims::Operator(OperatorClaims { exp, .. })) = claims;
        if exp <= now.timestamp() {
            return Err(Code::UNAUTHENTICATED.because("The token has expired."));
        }
        Ok(claims)
    }
}

pub(super) fn not_valid() -> Error {
    Code::UNAUTHENTICATED.because("The token is not valid.")
}

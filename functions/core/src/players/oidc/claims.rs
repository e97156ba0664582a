//! What each provider's tokens say, and what Parlor takes from them.

use parlor_platform::{Result, Time};
use serde::{Deserialize, Deserializer, de::DeserializeOwned};
use serde_json::Value;

use super::issuer::{Issuer, refused};
use crate::players::DisplayName;

/// How many seconds an issuer's clock may be ahead of ours.
const CLOCK_SKEW: f64 = 60.0;
/// The limit that OpenID Connect sets.
const LONGEST_SUBJECT: usize = 255;

/// All that is read of a token before its signature is checked.
#[derive(Deserialize)]
pub(super) struct Envelope {
    pub iss: String,
}

/// Times are seconds since 1970, and may have a fraction.
#[derive(Deserialize)]
pub(super) struct Claims {
    sub: String,
    aud: Option<Audiences>,
    exp: f64,
    nbf: Option<f64>,
    iat: Option<f64>,
    auth_time: Option<f64>,
    // Supabase's, Cognito's and OpenID Connect's names for the session, which a renewal keeps.
    #[serde(default, deserialize_with = "if_readable")]
    session_id: Option<String>,
    #[serde(default, deserialize_with = "if_readable")]
    origin_jti: Option<String>,
    #[serde(default, deserialize_with = "if_readable")]
    sid: Option<String>,
    #[serde(default, deserialize_with = "if_readable")]
    name: Option<String>,
    // Cognito
    token_use: Option<String>,
    client_id: Option<String>,
    // Firebase
    firebase: Option<Firebase>,
    // Supabase
    is_anonymous: Option<bool>,
    #[serde(default, deserialize_with = "if_readable")]
    amr: Option<Vec<Value>>,
    #[serde(default, deserialize_with = "if_readable")]
    user_metadata: Option<UserMetadata>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Audiences {
    One(String),
    Many(Vec<String>),
}

#[derive(Deserialize)]
struct Firebase {
    sign_in_provider: Option<String>,
}

#[derive(Default, Deserialize)]
struct UserMetadata {
    #[serde(default, deserialize_with = "if_readable")]
    name: Option<String>,
    #[serde(default, deserialize_with = "if_readable")]
    full_name: Option<String>,
}

/// For claims whose shape differs between providers, and which a token can do without.
fn if_readable<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    claim: D,
) -> Result<Option<T>, D::Error> {
    Ok(serde_json::from_value(Value::deserialize(claim)?).ok())
}

/// Someone whom a trusted issuer vouches for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Person {
    pub issuer: String,
    /// Unique only within the issuer.
    pub subject: String,
    pub is_of_primary_issuer: bool,
    pub is_anonymous: bool,
    pub name: Option<DisplayName>,
    /// When the token was made, in seconds since 1970.
    pub issued_at: i64,
    /// When they last proved who they are. A token that an SDK renews by itself keeps this time.
    pub signed_in_at: i64,
    /// The session of a token that does not say when they signed in, and so has `issued_at` for that.
    pub undated_session: Option<String>,
}

impl Claims {
    /// Checks everything but the signature and the issuer.
    pub(super) fn accept(self, issuer: &Issuer, now: Time) -> Result<Person> {
        let now = now.timestamp() as f64;
        if !self.audiences().iter().any(|audience| issuer.audiences.contains(audience)) {
            return Err(refused("is meant for another app"));
        }
        if self.exp <= now {
            return Err(refused("has expired"));
        }
        if [self.nbf, self.iat].into_iter().flatten().any(|time| time > now + CLOCK_SKEW) {
            return Err(refused("is not valid yet"));
        }
        if !(1..=LONGEST_SUBJECT).contains(&self.sub.len()) {
            return Err(refused("has no usable `sub`"));
        }
        let provider = self.firebase.and_then(|firebase| firebase.sign_in_provider);
        // A method is a bare word, or has a time. A second factor adds a later one to the same session.
        let by_method =
            self.amr.iter().flatten().filter_map(|it| it["timestamp"].as_f64()).reduce(f64::min);
        let signed_in_at = self.auth_time.or(by_method);
        let issued_at = self.iat.unwrap_or_default();
        let user = self.user_metadata.unwrap_or_default();
        let names = [self.name, user.name, user.full_name];
        Ok(Person {
            issuer: issuer.url.clone(),
            subject: self.sub,
            is_of_primary_issuer: issuer.is_primary,
            is_anonymous: self.is_anonymous == Some(true)
                || provider.as_deref() == Some("anonymous"),
            name: names.iter().flatten().find_map(|name| DisplayName::mended(name)),
            issued_at: issued_at as i64,
            signed_in_at: signed_in_at.unwrap_or(issued_at) as i64,
            undated_session: self
                .session_id
                .or(self.origin_jti)
                .or(self.sid)
                .filter(|_| signed_in_at.is_none()),
        })
    }

    /// Cognito's access tokens name their app in `client_id`, and have no `aud`.
    fn audiences(&self) -> &[String] {
        match (self.token_use.as_deref(), &self.aud) {
            (Some("access"), _) => self.client_id.as_slice(),
            (None | Some("id"), Some(Audiences::One(audience))) => std::slice::from_ref(audience),
            (None | Some("id"), Some(Audiences::Many(audiences))) => audiences,
            _ => &[],
        }
    }
}

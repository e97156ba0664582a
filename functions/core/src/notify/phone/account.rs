//! The service account that Parlor sends as.

use jsonwebtoken::{Algorithm, EncodingKey, Header};
use parlor_platform::{Context, Error, Result, Time};
use serde_json::{Value, json};

/// The setting that names the account's secret. Without it, phone push is off.
pub(super) const CREDENTIALS: &str = "FCM_CREDENTIALS";
const SCOPE: &str = "https://www.googleapis.com/auth/firebase.messaging";
/// The longest that Google takes.
const ASSERTION_SECONDS: i64 = 3600;
const NOT_A_KEY: &str = "its `private_key` is not an RSA key in PEM";

pub(super) struct ServiceAccount {
    pub project_id: String,
    pub token_uri: String,
    client_email: String,
    key: EncodingKey,
}

/// Says what keeps `json` from being a Google service account's key, if anything does.
pub fn check_service_account(json: &str) -> Result<(), String> {
    // Parsing checks only the key's envelope.
    let signed = ServiceAccount::parse(json)?.assertion(Time::UNIX_EPOCH);
    signed.map(drop).map_err(|_| NOT_A_KEY.to_owned())
}

impl ServiceAccount {
    pub(super) async fn fetch(ctx: &Context) -> Result<Self> {
        let json = ctx.secret(ctx.required_setting(CREDENTIALS)?).await?;
        Self::parse(&json).map_err(|why| {
            Error::internal(format!("FcmCredentialsArn is not a service account's key: {why}"))
        })
    }

    /// No error quotes the text, which holds the private key.
    fn parse(json: &str) -> Result<Self, String> {
        let fields: Value = serde_json::from_str(json.trim_start_matches('\u{feff}'))
            .map_err(|error| format!("it is not JSON: {error}"))?;
        let field = |name: &str| {
            let text = fields[name].as_str().filter(|text| !text.is_empty());
            text.map(str::to_owned).ok_or_else(|| format!("it has no `{name}`"))
        };
        let pem = field("private_key")?;
        Ok(Self {
            key: EncodingKey::from_rsa_pem(pem.as_bytes()).map_err(|_| NOT_A_KEY)?,
            project_id: field("project_id")?,
            token_uri: field("token_uri")?,
            client_email: field("client_email")?,
        })
    }

    /// The signed JWT that `token_uri` gives an access token for.
    pub(super) fn assertion(&self, now: Time) -> Result<String> {
        let claims = json!({
            "iss": self.client_email,
            "scope": SCOPE,
            "aud": self.token_uri,
            "iat": now.timestamp(),
            "exp": now.timestamp() + ASSERTION_SECONDS,
        });
        jsonwebtoken::encode(&Header::new(Algorithm::RS256), &claims, &self.key)
            .map_err(Error::internal)
    }
}

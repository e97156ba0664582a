//! An OpenID issuer on loopback. It signs with `ring`, and so shares no code with the checks.

use std::sync::{Arc, Mutex, MutexGuard};

use axum::{
    Json, Router,
    http::{StatusCode, Uri},
    response::IntoResponse,
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use parlor_platform::{Clock, SystemClock};
use ring::{
    hmac,
    rand::SystemRandom,
    rsa::PublicKeyComponents,
    signature::{self, ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair, RsaKeyPair},
};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

use super::changed;
use crate::app::TestApp;

/// The audience that [`trusting`] configures.
pub const APP: &str = "the-app";

#[derive(Clone)]
pub enum Key {
    Rsa(Arc<RsaKeyPair>),
    Ec(Arc<EcdsaKeyPair>),
    Secret(String),
}

impl Key {
    /// Always the same key, since `ring` cannot make RSA keys. It has never guarded anything.
    pub fn rsa() -> Self {
        Self::Rsa(RsaKeyPair::from_pkcs8(include_bytes!("test_issuer_rsa.pk8")).unwrap().into())
    }

    pub fn ec() -> Self {
        let (algorithm, rng) = (&ECDSA_P256_SHA256_FIXED_SIGNING, SystemRandom::new());
        let document = EcdsaKeyPair::generate_pkcs8(algorithm, &rng).unwrap();
        Self::Ec(EcdsaKeyPair::from_pkcs8(algorithm, document.as_ref(), &rng).unwrap().into())
    }

    fn algorithm(&self) -> &'static str {
        match self {
            Self::Rsa(_) => "RS256",
            Self::Ec(_) => "ES256",
            Self::Secret(_) => "HS256",
        }
    }

    pub fn jwk(&self, id: &str) -> Value {
        let material = match self {
            Self::Rsa(key) => {
                let PublicKeyComponents::<Vec<u8>> { n, e } = key.public().into();
                json!({"kty": "RSA", "n": encode(n), "e": encode(e)})
            }
            Self::Ec(key) => {
                let (x, y) = key.public_key().as_ref()[1..].split_at(32);
                json!({"kty": "EC", "crv": "P-256", "x": encode(x), "y": encode(y)})
            }
            Self::Secret(secret) => json!({"kty": "oct", "k": encode(secret)}),
        };
        changed(material, json!({"kid": id, "alg": self.algorithm(), "use": "sig"}))
    }

    /// A token. The header has this key's `alg`, unless it brings its own.
    pub fn sign(&self, header: Value, claims: &Value) -> String {
        let header = changed(json!({"typ": "JWT", "alg": self.algorithm()}), header);
        let message = format!("{}.{}", encode(header.to_string()), encode(claims.to_string()));
        let (bytes, rng) = (message.as_bytes(), SystemRandom::new());
        let signature = match self {
            Self::Rsa(key) => {
                let mut signature = vec![0; key.public().modulus_len()];
                key.sign(&signature::RSA_PKCS1_SHA256, &rng, bytes, &mut signature).unwrap();
                encode(signature)
            }
            Self::Ec(key) => encode(key.sign(&rng, bytes).unwrap()),
            Self::Secret(secret) => {
                encode(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, secret.as_bytes()), bytes))
            }
        };
        format!("{message}.{signature}")
    }
}

pub fn encode(bytes: impl AsRef<[u8]>) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

/// The real time in seconds, which is what tokens go by.
pub fn seconds() -> i64 {
    SystemClock.wall().timestamp()
}

/// What the issuer's server does, which a test may change.
#[derive(Default)]
pub struct Site {
    pub keys: Vec<Value>,
    pub is_down: bool,
    /// Serves only `jwks.json`, as a Supabase project may.
    pub lacks_configuration: bool,
    pub requests: usize,
}

pub struct Issuer {
    pub url: String,
    pub key: Key,
    site: Arc<Mutex<Site>>,
    _server: AbortOnDropHandle<()>,
}

impl Issuer {
    pub async fn start() -> Self {
        Self::at("", Key::rsa()).await
    }

    /// An issuer whose address ends in `path`, and which publishes `key` as "first".
    pub async fn at(path: &'static str, key: Key) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let url = format!("{origin}{path}");
        let configuration = json!({"issuer": url, "jwks_uri": format!("{origin}/certs")});
        let site = Arc::new(Mutex::new(Site { keys: vec![key.jwk("first")], ..Site::default() }));
        let shared = site.clone();
        let router = Router::new().fallback(async move |uri: Uri| {
            let mut site = shared.lock().unwrap();
            site.requests += 1;
            let keys = Json(json!({"keys": site.keys}));
            match (uri.path().trim_start_matches(path), site.lacks_configuration) {
                _ if site.is_down => StatusCode::BAD_GATEWAY.into_response(),
                ("/.well-known/openid-configuration", false) => Json(configuration).into_response(),
                ("/certs", false) | ("/.well-known/jwks.json", true) => keys.into_response(),
                _ => StatusCode::NOT_FOUND.into_response(),
            }
        });
        let server = tokio::spawn(async { axum::serve(listener, router).await.unwrap() });
        Self { url, key, site, _server: AbortOnDropHandle::new(server) }
    }

    pub fn site(&self) -> MutexGuard<'_, Site> {
        self.site.lock().unwrap()
    }

    /// The least that an ID token holds, good for two days.
    pub fn claims(&self, subject: &str) -> Value {
        let now = seconds();
        json!({"iss": self.url, "aud": APP, "sub": subject, "iat": now - 5, "exp": now + 172_800})
    }

    pub fn token(&self, subject: &str) -> String {
        self.token_with(subject, json!({}))
    }

    pub fn token_with(&self, subject: &str, changes: Value) -> String {
        self.key.sign(json!({"kid": "first"}), &changed(self.claims(subject), changes))
    }

    /// A token of one of Firebase's anonymous users.
    pub fn anonymous_token(&self, subject: &str) -> String {
        self.token_with(
            subject,
            json!({"firebase": {"identities": {}, "sign_in_provider": "anonymous"}}),
        )
    }
}

/// The template parameters that trust `issuers`. The first is the primary one.
pub fn parameters(issuers: &[&Issuer]) -> Vec<(String, String)> {
    let entries: Vec<_> = issuers.iter().map(|issuer| format!("{} {APP}", issuer.url)).collect();
    vec![
        ("OidcIssuers".into(), entries.join(", ")),
        ("PrimaryIssuer".into(), issuers[0].url.clone()),
    ]
}

/// A Parlor that trusts `issuers`. The first is the primary one.
pub async fn trusting(issuers: &[&Issuer]) -> TestApp {
    TestApp::configured(|options| options.parameters = parameters(issuers)).await
}

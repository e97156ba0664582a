//! An issuer's shared secret, from Secrets Manager, cached between invocations.
//!
//! Only the clock decides when it is fetched again, so no token can cause a second fetch.

use std::time::Duration;

use chrono::TimeDelta;
use jsonwebtoken::{Algorithm, DecodingKey};
use parlor_platform::{Code, Context, Error, Result, Time};
use tokio::{sync::Mutex, time::timeout};

use super::discovery::VerifyingKey;

/// How long a changed secret may take to come into use.
const FRESH: TimeDelta = TimeDelta::minutes(1);
/// How long a failure is the answer.
const RETRY: TimeDelta = TimeDelta::seconds(5);
/// The SDK's own retries could outlast the function.
const TIME_PER_FETCH: Duration = Duration::from_secs(3);
/// RFC 7518 asks for a key as long as the hash.
const SHORTEST: usize = 32;

pub(super) struct SharedSecret {
    arn: String,
    fetched: Mutex<Option<Fetched>>,
}

struct Fetched {
    key: Result<VerifyingKey>,
    until: Time,
}

impl SharedSecret {
    pub(super) fn new(arn: &str) -> Self {
        Self { arn: arn.to_owned(), fetched: Mutex::default() }
    }

    /// While it cannot be fetched, the error is `UNAVAILABLE`, so that a client keeps its sign-in
    /// and tries again. An older value is never used instead, since it may have leaked.
    pub(super) async fn key(&self, ctx: &Context) -> Result<VerifyingKey> {
        let mut fetched = self.fetched.lock().await;
        if let Some(fetched) = fetched.as_ref().filter(|it| ctx.wall_time() < it.until) {
            return fetched.key.clone();
        }
        let secret = self.fetch(ctx).await;
        let until = ctx.wall_time() + if secret.is_ok() { FRESH } else { RETRY };
        let key = secret.and_then(|secret| key_of(secret.trim()));
        *fetched = Some(Fetched { key: key.clone(), until });
        key
    }

    async fn fetch(&self, ctx: &Context) -> Result<String> {
        let answer = timeout(TIME_PER_FETCH, ctx.secret(&self.arn)).await;
        answer.map_err(Error::unavailable).flatten().map_err(|error| {
            // A refusal will not mend itself, so the operator must hear of it.
            if error.code() == Code::INTERNAL {
                tracing::error!(%error, "OidcSharedSecret cannot be read");
            }
            Error::unavailable(format!("fetching OidcSharedSecret: {error}"))
        })
    }
}

fn key_of(secret: &str) -> Result<VerifyingKey> {
    if secret.len() < SHORTEST {
        return Err(Error::internal(format!(
            "OidcSharedSecret must have at least {SHORTEST} characters"
        )));
    }
    let decoding = DecodingKey::from_secret(secret.as_bytes()).map_err(Error::internal)?;
    Ok(VerifyingKey { id: None, algorithm: Algorithm::HS256, decoding })
}

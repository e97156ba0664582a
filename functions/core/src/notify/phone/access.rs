//! The access token, which an instance keeps for as long as Google says.

use std::{sync::Arc, time::Duration};

use chrono::TimeDelta;
use parlor_platform::{Context, Error, Result, Time};
use reqwest::header::CONTENT_TYPE;
use serde::Deserialize;
use tokio::sync::Mutex;

use super::{account::ServiceAccount, answer::Answer};

/// The most that getting a token may take.
pub(super) const TIMEOUT: Duration = Duration::from_secs(5);
/// A token is replaced this long before it expires.
const MARGIN: TimeDelta = TimeDelta::minutes(5);
/// How long one failure answers for every message, so that a crowd of them asks Google once.
const FAILURE_STANDS: TimeDelta = TimeDelta::seconds(10);
const GRANT_TYPE: &str = "urn%3Aietf%3Aparams%3Aoauth%3Agrant-type%3Ajwt-bearer";

pub(super) struct Access {
    pub project_id: String,
    pub token: String,
    /// In wall time.
    good_until: Time,
}

#[derive(Default)]
enum Cached {
    #[default]
    Nothing,
    Granted(Arc<Access>),
    Failed(Error, Time),
}

#[derive(Deserialize)]
struct Grant {
    access_token: String,
    expires_in: u32,
}

impl Access {
    pub(super) async fn current(ctx: &Context) -> Result<Arc<Self>> {
        let cache = ctx.cached(Mutex::<Cached>::default);
        let mut cached = cache.lock().await;
        match &*cached {
            Cached::Granted(it) if ctx.wall_time() < it.good_until => return Ok(it.clone()),
            Cached::Failed(error, until) if ctx.now() < *until => return Err(error.clone()),
            _ => {}
        }
        let late = |_| Err(Error::unavailable("no access token came in time"));
        let access = tokio::time::timeout(TIMEOUT, Self::fetch(ctx)).await.unwrap_or_else(late);
        let access = access.map(Arc::new);
        *cached = match &access {
            Ok(access) => Cached::Granted(access.clone()),
            Err(error) => Cached::Failed(error.clone(), ctx.now() + FAILURE_STANDS),
        };
        access
    }

    /// Has the next message get a new token.
    pub(super) async fn discard(ctx: &Context) {
        *ctx.cached(Mutex::<Cached>::default).lock().await = Cached::Nothing;
    }

    /// Reads the secret each time, so that a new key is in use within the hour.
    async fn fetch(ctx: &Context) -> Result<Self> {
        let account = ServiceAccount::fetch(ctx).await?;
        let now = ctx.wall_time();
        let assertion = account.assertion(now)?;
        let request = (ctx.http()?.post(&account.token_uri))
            .header(CONTENT_TYPE, "application/x-www-form-urlencoded")
            .body(format!("grant_type={GRANT_TYPE}&assertion={assertion}"));
        let answer = Answer::to(request).await?;
        let Grant { access_token, expires_in } =
            Grant::deserialize(&answer.body).map_err(|_| {
                Error::unavailable(format!(
                    "no access token was given: {}",
                    answer.without(&assertion)
                ))
            })?;
        let good_until = now + TimeDelta::seconds(expires_in.into()) - MARGIN;
        Ok(Self { project_id: account.project_id, token: access_token, good_until })
    }
}

//! An issuer's published keys, cached between invocations.

use chrono::TimeDelta;
use parlor_platform::{Context, Error, Result, Time};
use tokio::sync::Mutex;

use super::discovery::{self, VerifyingKey};

/// How long a withdrawn key may still be trusted while its issuer is up.
const FRESH: TimeDelta = TimeDelta::minutes(10);
/// How long known keys carry players through an outage of their issuer.
const USABLE: TimeDelta = TimeDelta::hours(24);
/// During an outage, how often a request with a known key may be held up by another try.
const RETRY: TimeDelta = TimeDelta::minutes(1);
/// An unknown key may mean a rotation, but anyone can invent one, so it causes a fetch only this often.
const RECHECK: TimeDelta = TimeDelta::seconds(5);

#[derive(Default)]
pub(super) struct KeyCache(Mutex<Cached>);

#[derive(Default)]
struct Cached {
    keys: Vec<VerifyingKey>,
    fetched_at: Option<Time>,
    /// When an unknown key last caused a fetch.
    rechecked_at: Option<Time>,
    /// When and why the latest fetch failed, if it did.
    failure: Option<(Time, Error)>,
}

impl KeyCache {
    /// The key called `id`, or `None` if the issuer has no such key. While that cannot be told,
    /// the error is `UNAVAILABLE`, so that a client keeps its sign-in and tries again.
    pub(super) async fn find(
        &self,
        ctx: &Context,
        issuer: &str,
        id: Option<&str>,
    ) -> Result<Option<VerifyingKey>> {
        let asked_at = ctx.wall_time();
        let mut cached = self.0.lock().await;
        let within = |time: Option<Time>, span| time.is_some_and(|time| asked_at - time < span);
        let failed_at = cached.failure.as_ref().map(|(time, _)| *time);
        if !within(cached.fetched_at, USABLE) {
            cached.keys.clear();
        }
        let is_fresh = within(cached.fetched_at, FRESH);
        let is_known = cached.key(id).is_some();
        let may_wait = if is_known {
            is_fresh || within(failed_at, RETRY)
        } else {
            // A fetch that failed while this request waited for the lock counts as its own.
            within(cached.rechecked_at, RECHECK) || within(failed_at, TimeDelta::zero())
        };
        if !may_wait {
            if !is_known && (is_fresh || !cached.keys.is_empty()) {
                cached.rechecked_at = Some(asked_at);
            }
            cached.store(discovery::fetch_keys(ctx, issuer).await, ctx.wall_time());
        }
        match (cached.key(id), &cached.failure) {
            (None, Some((_, failure))) => Err(failure.clone()),
            (key, _) => Ok(key.cloned()),
        }
    }
}

impl Cached {
    /// A token may leave its key unnamed only when the issuer has just one.
    fn key(&self, id: Option<&str>) -> Option<&VerifyingKey> {
        match (id, self.keys.as_slice()) {
            (None, [only]) => Some(only),
            (None, _) => None,
            (Some(_), keys) => keys.iter().find(|key| key.id.as_deref() == id),
        }
    }

    fn store(&mut self, fetched: Result<Vec<VerifyingKey>>, now: Time) {
        match fetched {
            Ok(keys) => (self.keys, self.fetched_at, self.failure) = (keys, Some(now), None),
            Err(error) => {
                tracing::warn!(%error, "an issuer's keys could not be fetched");
                self.failure = Some((now, error));
            }
        }
    }
}

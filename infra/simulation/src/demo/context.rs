//! What every stand-in's script works with.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    time::{Duration, Instant},
};

use anyhow::Result;
use parlor_host::Host;
use parlor_tools::client::Client;

use super::accounts::Accounts;

pub(super) struct DemoContext<'a> {
    pub host: &'a Host,
    pub operator: Client,
    pub accounts: Accounts,
    /// How many times as fast as people the stand-ins act.
    pub speed: f64,
    /// When each visitor last invited a partner of their own.
    pub invited_at: RefCell<BTreeMap<String, Instant>>,
}

impl DemoContext<'_> {
    pub(super) async fn adjust(&self, uid: &str, adjustment: serde_json::Value) -> Result<()> {
        let path = format!("{}/adjustments", user_path(uid));
        self.operator.post(&path, adjustment).await.result().map(drop)
    }

    pub(super) async fn pause(&self, seconds: f64) {
        tokio::time::sleep(Duration::from_secs_f64(seconds / self.speed)).await;
    }
}

pub(super) fn user_path(uid: &str) -> String {
    let uid = percent_encoding::utf8_percent_encode(uid, percent_encoding::NON_ALPHANUMERIC);
    format!("/api/admin/users/{uid}")
}

/// One stand-in's mishap does not end the demo.
pub(super) fn log_failure<T>(outcome: Result<T>) -> Option<T> {
    outcome.inspect_err(|error| tracing::warn!("a stand-in gave up on a step: {error:#}")).ok()
}

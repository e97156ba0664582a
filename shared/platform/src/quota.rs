//! How many invocations the account may run at once. Lambda is asked, so that a quota that is
//! raised takes effect by itself.

use std::sync::{Mutex, PoisonError};

use aws_types::SdkConfig;
use chrono::TimeDelta;
use serde_json::Value;

use crate::{Context, Result, Time, aws_call::Service};

/// The smallest quota that AWS is known to give.
const NEW_ACCOUNT: u32 = 10;
/// Lambda answers 15 such calls a second for the whole account.
const FRESH: TimeDelta = TimeDelta::minutes(5);

/// The quota that this instance last learnt, and when.
#[derive(Default)]
struct Known(Mutex<Option<(u32, Time)>>);

impl Context {
    /// The concurrency that the account's functions share, or `None` if no limit is known. The
    /// function's role needs `lambda:GetAccountSettings`, and without it a new account is assumed.
    pub async fn concurrency_quota(&self) -> Option<u32> {
        let known = self.cached(Known::default);
        let known = || known.0.lock().unwrap_or_else(PoisonError::into_inner);
        let last = *known();
        if let Some((quota, _)) = last.filter(|&(_, at)| self.wall_time() - at < FRESH) {
            return Some(quota);
        }
        let answer = ask(&self.shared.aws).await;
        let answer = answer.inspect_err(|error| tracing::warn!(%error, "Lambda gave no quota"));
        let quota = match answer {
            Ok(quota) => quota?,
            // Ten instances cannot use up Lambda's calls, so a throttle is no sign of a small account.
            Err(error) if error.is_transient() => last?.0,
            Err(_) => NEW_ACCOUNT,
        };
        *known() = Some((quota, self.wall_time()));
        Some(quota)
    }
}

async fn ask(aws: &SdkConfig) -> Result<Option<u32>> {
    let settings = Service("lambda").get(aws, "/2016-08-19/account-settings").await?;
    let settings: Value = serde_json::from_str(&settings).unwrap_or_default();
    let quota = settings["AccountLimit"]["UnreservedConcurrentExecutions"].as_u64();
    Ok(quota.and_then(|quota| quota.try_into().ok()))
}

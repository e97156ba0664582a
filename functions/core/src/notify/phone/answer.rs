//! An answer from Google, or from whatever stands at its address.

use chrono::{DateTime, TimeDelta};
use parlor_platform::{Result, Time};
use reqwest::{RequestBuilder, StatusCode, header::RETRY_AFTER};
use serde_json::Value;

use crate::download;

const SIZE_LIMIT: usize = 64 * 1024;
const LONGEST_QUOTE: usize = 300;

pub(super) struct Answer {
    pub status: StatusCode,
    /// Null unless it is JSON.
    pub body: Value,
    retry_after: Option<String>,
}

impl Answer {
    /// Fails only if no status arrives.
    pub(super) async fn to(request: RequestBuilder) -> Result<Self> {
        let response = request.send().await.map_err(download::failure)?;
        let retry_after = response.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok());
        let retry_after = retry_after.map(str::to_owned);
        let status = response.status();
        let body = download::any_body(response, SIZE_LIMIT).await.unwrap_or_default();
        Ok(Self { status, retry_after, body: serde_json::from_slice(&body).unwrap_or_default() })
    }

    /// The wait that `Retry-After` asks for, in seconds or as a date.
    pub(super) fn retry_after(&self, now: Time) -> Option<TimeDelta> {
        let text = self.retry_after.as_deref()?;
        match text.parse::<u32>() {
            Ok(seconds) => Some(TimeDelta::seconds(seconds.into())),
            Err(_) => DateTime::parse_from_rfc2822(text).ok().map(|date| date.to_utc() - now),
        }
    }

    /// The status and the error's own words, which may quote `secret`. So may the rest of the body.
    pub(super) fn without(&self, secret: &str) -> String {
        let error = &self.body["error"];
        let words = [&error["message"], &self.body["error_description"], error];
        let words = words.into_iter().find_map(Value::as_str).unwrap_or_default();
        let quote: String = words.replace(secret, "…").chars().take(LONGEST_QUOTE).collect();
        format!("{} {quote:?}", self.status)
    }
}

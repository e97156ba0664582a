//! One ranked search, in either of the ways that the queues allow.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use tokio::time::sleep;

use super::{api::Answer, report::Checked};

const ASK_EVERY: Duration = Duration::from_millis(400);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Outcome {
    match_id: Option<String>,
    search: Option<Open>,
}

#[derive(Deserialize)]
struct Open {
    id: String,
}

/// Sends `request`, asks after the search for as long as it goes on, and returns its match.
pub(crate) async fn to_its_end(
    mut request: Value,
    send: impl AsyncFn(Value) -> Checked<Answer>,
) -> Checked<Option<String>> {
    loop {
        let Outcome { match_id, search } = send(request.clone()).await?.read()?;
        let Some(Open { id }) = search else { return Ok(match_id) };
        request["searchId"] = id.into();
        sleep(ASK_EVERY).await;
    }
}

/// Whether this player's calls wait for their searches. About half do.
pub(crate) fn holds(uid: &str) -> bool {
    uid.bytes().fold(0, |parity, byte| parity ^ byte) % 2 == 0
}

//! `PutEvents`. An accepted event is queued on disk for each rule that it matches.

use anyhow::Result;
use parlor_platform::Clock;
use rand::RngExt;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{caller::Caller, reply::Reply};
use crate::services::Fault;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct PutEvents {
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Entry {
    source: String,
    detail_type: String,
    detail: String,
}

impl Caller {
    pub(super) async fn put_events(&self, request: PutEvents) -> Result<Reply> {
        self.require("events:PutEvents", |_| true)?;
        if !(1..=10).contains(&request.entries.len()) {
            return Ok(Reply::error(400, "ValidationException", "PutEvents takes 1 to 10 entries"));
        }
        let mut results = Vec::new();
        let mut queued = Vec::new();
        let mut failed = 0;
        for entry in request.entries {
            if self.injects(Fault::FailedEntry) {
                failed += 1;
                results.push(
                    json!({"ErrorCode": "InternalFailure", "ErrorMessage": "an injected fault"}),
                );
                continue;
            }
            let id = hex::encode(self.services.rng().random::<[u8; 16]>());
            let event = json!({
                "version": "0",
                "id": id,
                "source": entry.source,
                "detail-type": entry.detail_type,
                "time": self.services.clock.now(),
                "resources": [],
                "detail": serde_json::from_str::<Value>(&entry.detail)?,
            });
            let rules = self.services.rules.iter().filter(|(pattern, _)| pattern.matches(&event));
            queued.extend(rules.map(|(_, function)| (function.clone(), event.to_string())));
            results.push(json!({"EventId": id}));
            self.services.meter.count(|usage| usage.events += 1);
        }
        let queue = self.services.database.with(move |db| {
            let mut insert =
                db.sql.prepare_cached("INSERT INTO _host_bus (function, event) VALUES (?1, ?2)")?;
            queued.into_iter().try_for_each(|row| insert.execute(row).map(drop))?;
            Ok(())
        });
        queue.await?;
        let reply = Reply::ok(json!({"FailedEntryCount": failed, "Entries": results}));
        Ok(self.after_write(reply).await)
    }
}

//! Publishing to the event bus.

use serde_json::json;

use crate::{Backoff, Context, Error, Result, aws_call::Service};

/// The `source` of every event that Parlor publishes.
pub const SOURCE: &str = "parlor";
const EVENTS: Service = Service("events");
const ENTRIES_PER_CALL: usize = 10;

/// An event on its way to the bus.
pub struct Entry {
    /// What rules match on.
    pub detail_type: String,
    /// A JSON object.
    pub detail: String,
}

impl Context {
    /// Puts every entry on the bus at least once, or fails.
    pub async fn publish(&self, entries: Vec<Entry>) -> Result<()> {
        let bus = self.required_setting("EVENT_BUS")?;
        let request = |entry: Entry| {
            json!({
                "EventBusName": bus,
                "Source": SOURCE,
                "DetailType": entry.detail_type,
                "Detail": entry.detail,
            })
        };
        let mut waiting: Vec<_> = entries.into_iter().map(request).collect();
        let mut backoff = Backoff::new(self);
        while !waiting.is_empty() {
            let batch: Vec<_> = waiting.drain(..waiting.len().min(ENTRIES_PER_CALL)).collect();
            let input = json!({"Entries": batch});
            let reply = EVENTS.json(&self.shared.aws, "AWSEvents.PutEvents", input).await?;
            // Failed entries are reported inside a success.
            if reply["FailedEntryCount"].as_u64().is_some_and(|count| count > 0) {
                let results = reply["Entries"].as_array().into_iter().flatten();
                let failed = batch
                    .into_iter()
                    .zip(results)
                    .filter(|(_, result)| result["ErrorCode"].is_string());
                waiting.extend(failed.map(|(entry, _)| entry));
                if !backoff.pause().await {
                    return Err(Error::unavailable("the bus keeps refusing entries"));
                }
            }
        }
        Ok(())
    }
}

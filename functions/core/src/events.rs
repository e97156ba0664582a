//! How an event goes on the bus. Events are a public interface: docs/events.md describes them.

use parlor_platform::{Error, Result, bus::Entry};
use parlor_rules::Time;
use serde::Serialize;
use serde_json::json;

/// An event as the bus takes it. `event` is an enum that is tagged with `type`, which is also the
/// entry's `detail-type`. `id` is the same on every delivery, and on no other event.
pub fn entry(id: String, time: Time, event: impl Serialize) -> Result<Entry> {
    let mut detail = serde_json::to_value(event).map_err(Error::internal)?;
    detail["id"] = id.into();
    detail["time"] = json!(time);
    Ok(Entry {
        detail_type: detail["type"].as_str().unwrap_or_default().to_owned(),
        detail: detail.to_string(),
    })
}

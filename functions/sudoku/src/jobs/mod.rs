//! What the stream and the schedule invoke.

mod matches;

pub(crate) use matches::{on_change, sweep};

//! What the stream and the schedule invoke.

mod matches;

pub use matches::{on_change, sweep};

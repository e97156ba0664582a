//! What the schedule invokes.

mod timeouts;

pub use timeouts::on_schedule;

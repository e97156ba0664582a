//! What the schedule invokes.

mod timeouts;

pub(crate) use timeouts::on_schedule;

//! Which turns get a reminder before they run out, and when.

use std::ops::Range;

use chrono::TimeDelta;

use crate::Time;

const SHORTEST: TimeDelta = TimeDelta::hours(1);

/// The last quarter of a turn of an hour or more. A shorter turn gets no reminder.
pub fn reminder_window(start: Time, deadline: Time) -> Option<Range<Time>> {
    let length = deadline - start;
    let quarter = TimeDelta::milliseconds(length.num_milliseconds() / 4);
    (length >= SHORTEST).then(|| deadline - quarter..deadline)
}

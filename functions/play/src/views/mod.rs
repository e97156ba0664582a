//! What clients see of a match and of a rating.

mod clock;
mod matches;
mod offers;
mod rating;
mod summary;

pub(crate) use clock::{ClockRequest, PlayClock};
pub(crate) use matches::{PlayLogEntry, PlayMatch, PlayPush, PlayRecord, pushes};
pub(crate) use offers::page_shown_to;
pub(crate) use rating::PlayRating;
pub(crate) use summary::PlaySummary;

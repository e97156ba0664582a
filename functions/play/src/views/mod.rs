//! What clients see of a match and of a rating.

mod clock;
mod invite;
mod log;
mod matches;
mod offers;
mod rating;
mod summary;

pub(crate) use clock::{ClockRequest, PlayClock};
pub(crate) use invite::PlayInvite;
pub(crate) use log::{PlayRecord, PlayReplayStep};
pub(crate) use matches::{MOST_STEP_BYTES, PlayMatch, PlayPush, pushes};
pub(crate) use offers::page_shown_to;
pub(crate) use rating::PlayRating;
pub(crate) use summary::{PlaySummary, watch_url};

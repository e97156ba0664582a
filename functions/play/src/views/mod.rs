//! What clients see of a match and of a rating.

mod clock;
mod matches;
mod rating;
mod summary;

pub use clock::{ClockRequest, PlayClock};
pub use matches::{PlayLogEntry, PlayMatch, PlayPush, PlayRecord, pushes};
pub use rating::PlayRating;
pub use summary::PlaySummary;

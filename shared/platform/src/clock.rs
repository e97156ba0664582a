use std::time::SystemTime;

use chrono::{DateTime, SubsecRound, Utc};

/// An instant, in whole milliseconds.
pub type Time = DateTime<Utc>;

/// Where a function gets the time.
pub trait Clock: Send + Sync {
    /// The time that games run on.
    fn now(&self) -> Time;

    /// The time that tokens and caches expire by. A test clock leaves it alone, so that skipping
    /// a week of game time signs nobody out.
    fn wall(&self) -> Time;
}

/// The machine's clock.
pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Time {
        self.wall()
    }

    fn wall(&self) -> Time {
        Time::from(SystemTime::now()).trunc_subsecs(3)
    }
}

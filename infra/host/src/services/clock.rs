use std::sync::atomic::{AtomicI64, Ordering};

use anyhow::{Result, ensure};
use chrono::TimeDelta;
use parlor_platform::{Clock, SystemClock, Time};

use super::Invocation;

const FURTHEST: TimeDelta = TimeDelta::days(100 * 365);

/// How game time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockMode {
    /// With the machine's clock.
    System,
    /// With the machine's clock, and `POST /_local/clock` moves it on.
    Adjustable,
    /// Only when it is moved, starting from this time. No timer runs the scheduled functions.
    Frozen(Time),
}

pub(crate) struct HostClock {
    pub mode: ClockMode,
    offset_millis: AtomicI64,
    wall_offset_millis: AtomicI64,
}

impl HostClock {
    pub(crate) fn new(mode: ClockMode, offset_millis: i64) -> Self {
        Self {
            mode,
            offset_millis: AtomicI64::new(offset_millis),
            wall_offset_millis: AtomicI64::new(0),
        }
    }

    pub(crate) fn can_skip(&self, time: TimeDelta) -> bool {
        (0..=FURTHEST.num_milliseconds() - self.offset_millis.load(Ordering::SeqCst))
            .contains(&time.num_milliseconds())
    }

    pub(crate) fn skip_wall(&self, time: TimeDelta) {
        self.wall_offset_millis.fetch_add(time.num_milliseconds(), Ordering::SeqCst);
    }

    /// Returns the new offset.
    pub(crate) fn skip(&self, time: TimeDelta) -> Result<i64> {
        ensure!(self.can_skip(time), "the clock moves only forward, and 100 years at most in all");
        let step = time.num_milliseconds();
        Ok(self.offset_millis.fetch_add(step, Ordering::SeqCst) + step)
    }
}

impl Clock for HostClock {
    fn now(&self) -> Time {
        let base = match self.mode {
            ClockMode::Frozen(start) => start,
            _ => SystemClock.wall(),
        };
        let skew = Invocation::current().map(|invocation| invocation.skew).unwrap_or_default();
        base + TimeDelta::milliseconds(self.offset_millis.load(Ordering::SeqCst)) + skew
    }

    fn wall(&self) -> Time {
        SystemClock.wall() + TimeDelta::milliseconds(self.wall_offset_millis.load(Ordering::SeqCst))
    }
}

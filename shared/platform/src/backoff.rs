use std::time::Duration;

use rand::{RngExt, rngs::StdRng};
use tokio::time::{Instant, sleep};

use crate::Context;

const FIRST_PAUSE: Duration = Duration::from_millis(8);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// Kept back from the invocation's time, for one last try and the answer.
const RESERVE: Duration = Duration::from_secs(2);

/// Paces retries with full jitter, for as long as the invocation can afford.
pub struct Backoff {
    ceiling: Duration,
    slowest_try: Duration,
    resumed: Instant,
    until: Instant,
    rng: StdRng,
}

impl Backoff {
    /// Starts pacing, just before the first try.
    pub fn new(ctx: &Context) -> Self {
        let now = Instant::now();
        Self {
            ceiling: FIRST_PAUSE,
            slowest_try: Duration::ZERO,
            resumed: now,
            until: now + ctx.time_left().saturating_sub(RESERVE),
            rng: ctx.rng(),
        }
    }

    /// Waits for the next try. False means that the time is spent.
    pub async fn pause(&mut self) -> bool {
        // Tries that take long collide for long, so the pause starts from what the last one took.
        let last_try = self.resumed.elapsed();
        self.ceiling = self.ceiling.max(last_try);
        // The slowest try measures the crowd. A limit that fell as tries got quick would bring it back.
        self.slowest_try = self.slowest_try.max(last_try);
        let limit = LONGEST_PAUSE.max(self.slowest_try * 2);
        let pause = self.ceiling.min(limit).mul_f64(self.rng.random());
        self.ceiling = (self.ceiling * 2).min(limit);
        let Some(left) = self.until.checked_duration_since(Instant::now()) else {
            return false;
        };
        sleep(pause.min(left)).await;
        self.resumed = Instant::now();
        true
    }
}

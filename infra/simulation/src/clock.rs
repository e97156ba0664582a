//! Letting time pass: by moving the local host's test clock, or else by waiting.

use std::{cell::Cell, time::Duration};

use chrono::TimeDelta;
use parlor_platform::{Clock as _, SystemClock, Time};
use parlor_tools::client::Method;
use serde::Deserialize;
use serde_json::json;
use tokio::time::{Instant, sleep};

use super::{
    api::Api,
    report::{Checked, is_final},
};

/// How far two functions' clocks may differ.
pub(crate) const SKEW: TimeDelta = TimeDelta::seconds(1);

const ROUTE: &str = "/_local/clock";
/// A hold of two minutes, a schedule of one, and room for a slow machine.
const REAL_PATIENCE: Duration = Duration::from_mins(5);
const REAL_STEP: Duration = Duration::from_secs(3);
/// Under faults, several scheduled runs in a row may be cut off.
const STEPS: u32 = 20;
const STEP: TimeDelta = TimeDelta::seconds(45);

pub(crate) struct Clock {
    /// Who moves the test clock, if there is one.
    mover: Option<Api>,
    /// How far game time is ahead of this machine's.
    lead: Cell<TimeDelta>,
}

#[derive(Deserialize)]
struct Moved {
    now: Time,
}

impl Clock {
    pub(crate) async fn find(api: &Api, real_time: bool) -> Checked<Self> {
        let answer = api.send(Method::POST, ROUTE, json!({"advanceSeconds": 0})).await?;
        let lead = answer.read().ok().map(|Moved { now }| now - SystemClock.wall());
        let mover = (lead.is_some() && !real_time).then(|| api.clone());
        Ok(Self { mover, lead: Cell::new(lead.unwrap_or_default()) })
    }

    pub(crate) fn is_movable(&self) -> bool {
        self.mover.is_some()
    }

    /// Game time.
    pub(crate) fn now(&self) -> Time {
        SystemClock.wall() + self.lead.get()
    }

    /// Lets at least `time` pass. A test clock also runs the schedules, and drains.
    pub(crate) async fn pass(&self, time: TimeDelta) -> Checked {
        let time = time.max(TimeDelta::zero());
        let Some(mover) = &self.mover else {
            sleep(time.to_std().unwrap_or_default()).await;
            return Ok(());
        };
        let lead_before = self.lead.get();
        let note = |Moved { now }| self.lead.set(now - SystemClock.wall());
        let has_moved = async || {
            note(mover.post(ROUTE, json!({"advanceSeconds": 0})).await?);
            Ok(self.lead.get() - lead_before >= time / 2)
        };
        let request = json!({"advanceSeconds": time.as_seconds_f64()});
        if let Some(moved) = mover.send_once(Method::POST, ROUTE, request, has_moved).await? {
            note(moved.read()?);
        }
        Ok(())
    }

    /// Lets time pass until `check` holds, or gives its last violation.
    pub(crate) async fn until<T>(&self, check: impl AsyncFn() -> Checked<T>) -> Checked<T> {
        let (started, mut steps) = (Instant::now(), 0);
        loop {
            let outcome = check().await;
            let is_late =
                if self.is_movable() { steps == STEPS } else { started.elapsed() > REAL_PATIENCE };
            if is_final(&outcome) || is_late {
                return outcome;
            }
            match self.mover {
                Some(_) => self.pass(STEP).await?,
                None => sleep(REAL_STEP).await,
            }
            steps += 1;
        }
    }
}

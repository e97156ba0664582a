//! Counting what may be done only so often, inside an item that is being written anyway.

use chrono::TimeDelta;
use parlor_core::limit::too_soon;
use parlor_platform::Result;
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

/// How often something may be done.
pub(crate) struct Limit {
    most: u32,
    within: TimeDelta,
    /// The refusal, with `N` for the number.
    rule: &'static str,
}

/// Entering a hundred people and ticking them all off is a third of this.
pub(crate) const HOST_CHANGES: Limit = Limit {
    most: 600,
    within: TimeDelta::hours(1),
    rule: "A host may change a pool N times an hour.",
};

/// Picks need no limit of their own, since the grid fills up. So nobody can be kept from picking.
pub(crate) const PLAYER_RELEASES: Limit = Limit {
    most: 200,
    within: TimeDelta::hours(1),
    rule: "A pool's players may release squares N times an hour in all. Its host still can.",
};

pub(crate) const OPENINGS: Limit =
    Limit { most: 30, within: TimeDelta::days(1), rule: "A player may open N pools a day." };

/// How much of a [`Limit`] is used. An earlier release drops it, and the count starts again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Used {
    #[serde(with = "chrono::serde::ts_milliseconds")]
    until: Time,
    times: u32,
}

impl Limit {
    /// Counts once more, or refuses with 429.
    pub(crate) fn count(&self, used: &mut Option<Used>, now: Time) -> Result<()> {
        let Used { until, times } =
            used.filter(|it| now < it.until).unwrap_or(Used { until: now + self.within, times: 0 });
        if times >= self.most {
            let message = self.rule.replace(" N ", &format!(" {} ", self.most));
            return Err(too_soon(message, until - now));
        }
        *used = Some(Used { until, times: times + 1 });
        Ok(())
    }
}

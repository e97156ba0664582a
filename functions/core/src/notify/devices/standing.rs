//! How messages to a token have fared, which decides whether it is worth another.

use chrono::TimeDelta;
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

const MISSES_BEFORE_A_REST: u32 = 3;
const SHORTEST_REST: TimeDelta = TimeDelta::hours(1);
/// Time for an operator to mend a setting that fails some phones, such as a key for Apple.
const FORGOTTEN_AFTER: TimeDelta = TimeDelta::days(7);

/// Release 0.2.0 drops this when it saves a player's devices, which gives each a fresh start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Standing {
    /// When FCM first took a message for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_rung_at: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    misses: Option<Misses>,
}

/// The messages in a row that failed for this token, while FCM worked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Misses {
    count: u32,
    first: Time,
    last: Time,
}

impl Standing {
    /// What is kept when the app registers the same token again: it is tried afresh.
    pub(crate) fn renewed(&self) -> Self {
        Self { misses: None, ..*self }
    }

    pub(crate) fn after_ringing(&self, now: Time) -> Self {
        Self { first_rung_at: self.first_rung_at.or(Some(now)), misses: None }
    }

    pub(crate) fn after_a_miss(&self, now: Time) -> Self {
        let earlier = self.misses.unwrap_or(Misses { count: 0, first: now, last: now });
        Self { misses: Some(Misses { count: earlier.count + 1, last: now, ..earlier }), ..*self }
    }

    pub(crate) fn failing_since(&self) -> Option<Time> {
        self.misses.map(|misses| misses.first)
    }

    /// A token rests for as long as it has been failing, so the pauses double.
    pub(crate) fn is_resting(&self, now: Time) -> bool {
        self.many_misses().is_some_and(|it| now < it.last + (it.last - it.first).max(SHORTEST_REST))
    }

    pub(crate) fn is_hopeless(&self) -> bool {
        self.many_misses().is_some_and(|it| it.last - it.first >= FORGOTTEN_AFTER)
    }

    fn many_misses(&self) -> Option<Misses> {
        self.misses.filter(|misses| misses.count >= MISSES_BEFORE_A_REST)
    }
}

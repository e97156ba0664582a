//! What has been reported, and must stand for a while before anything is done about it.

use chrono::TimeDelta;
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

use super::state::State;
use crate::rules::Score;

/// How long a period's score, or a scoreboard's word on anything else that boards act on, must
/// stand before they do.
pub const HOLD: TimeDelta = TimeDelta::seconds(120);

/// How long something has stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Hold {
    pub since: Time,
    /// Silence is no sign that this stood, as when only a feed has said so.
    #[serde(rename = "needs_fetch")]
    pub needs_repeat: bool,
}

impl Hold {
    /// Notes a report that agrees. A fetch only counts at the end of the hold.
    pub(super) fn repeat(&mut self, polled: bool, now: Time) {
        self.needs_repeat &= polled && now < self.since + HOLD;
    }

    /// When it will have stood, unless it is contradicted first.
    pub(super) fn ends_at(self) -> Option<Time> {
        (!self.needs_repeat).then(|| self.since + HOLD)
    }
}

/// What is being said of a completed period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Claim {
    pub score: Score,
    #[serde(flatten)]
    pub hold: Hold,
}

/// A scoreboard has moved the game's start, or started it early. The game shows that already.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ScheduleChange {
    /// The last state whose schedule had stood.
    pub from: State,
    pub hold: Hold,
}

/// The latest scoreboard cancels the game or takes it backwards, and has not been applied.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Reversal {
    pub to: State,
    pub hold: Hold,
    /// When it was last reported, and whether by a fetch.
    pub heard_at: Time,
    pub polled: bool,
}

/// All that is on hold, besides the scores of periods that are not official yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct OnHold {
    pub schedule: Option<ScheduleChange>,
    pub reversal: Option<Reversal>,
    /// New scores for periods that are official, by period.
    pub corrections: [Option<Claim>; 4],
}

impl OnHold {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

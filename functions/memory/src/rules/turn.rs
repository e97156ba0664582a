use chrono::{
    TimeDelta,
    serde::{ts_milliseconds, ts_milliseconds_option},
};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

use super::{Position, Seat};

pub(super) const TURN_LIMIT: TimeDelta = TimeDelta::hours(5);

/// One player's chance to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// Starts at 1, and rises with every move and every timeout.
    pub number: u32,
    pub seat: Seat,
    /// When it began; after a pause, when its clock started.
    #[serde(with = "ts_milliseconds")]
    pub started_at: Time,
    /// When it lapses. The clock does not run while its player has no flips.
    #[serde(with = "ts_milliseconds_option")]
    pub expires_at: Option<Time>,
    /// The first card of the move, if the player has turned it over already.
    pub(super) pending: Option<Position>,
    /// Whether the partner let the turn before this one lapse.
    pub(super) follows_lapse: bool,
}

/// A call to a player to come and move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reminder {
    /// The turn that came to them.
    pub turn_number: u32,
    /// When it did.
    #[serde(with = "ts_milliseconds")]
    pub at: Time,
}

/// A turn that runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lapse {
    pub seat: Seat,
    pub turn_number: u32,
    pub at: Time,
    /// Whether they have looked at a card, which costs them a move's flips.
    pub costs_flips: bool,
}

impl Turn {
    pub(super) fn first(now: Time) -> Self {
        Self { expires_at: Some(now + TURN_LIMIT), ..Self::waiting(1, Seat::First, now) }
    }

    pub(super) fn waiting(number: u32, seat: Seat, at: Time) -> Self {
        Self { number, seat, started_at: at, expires_at: None, pending: None, follows_lapse: false }
    }
}

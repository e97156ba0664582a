use chrono::{TimeDelta, serde::ts_milliseconds_option};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

const FULL: u8 = 6;
const FLIPS_A_MOVE: u8 = 2;
const RECHARGE: TimeDelta = TimeDelta::hours(5);

/// One player's flips: six, and six again five hours after the last is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allowance {
    pub(crate) flips: u8,
    /// When the flips come back, if they have run out and the puzzle is still on.
    #[serde(with = "ts_milliseconds_option")]
    pub resets_at: Option<Time>,
}

impl Allowance {
    pub(super) const FULL: Self = Self { flips: FULL, resets_at: None };

    pub(crate) fn covers_a_move(self) -> bool {
        self.flips >= FLIPS_A_MOVE
    }

    pub(super) fn pay_for_a_move(&mut self, now: Time) {
        self.flips = self.flips.saturating_sub(FLIPS_A_MOVE);
        if !self.covers_a_move() {
            self.resets_at = Some(now + RECHARGE);
        }
    }

    pub(super) fn recharge_by(&mut self, latest: Time) {
        self.resets_at = self.resets_at.map(|at| at.min(latest));
    }

    pub(super) fn cancel_recharge(&mut self) {
        self.resets_at = None;
    }
}

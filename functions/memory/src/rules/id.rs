use std::{fmt, str::FromStr};

use chrono::{NaiveDate, TimeDelta};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

/// How long a puzzle lasts from its deal.
pub(super) const LIFETIME: TimeDelta = TimeDelta::days(7);

/// Names a couple's puzzle by its day: `puzzle_2026-02-14`. Every couple uses the same ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PuzzleId(NaiveDate);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("must be puzzle_ and a date as YYYY-MM-DD, such as puzzle_2026-02-14")]
pub struct BadPuzzleId;

impl PuzzleId {
    /// The puzzle of the UTC day that `now` falls in.
    pub fn on(now: Time) -> Self {
        Self(now.date_naive())
    }

    /// Whether this puzzle may be dealt now. A day either side of UTC's date covers the local
    /// date of every time zone.
    pub(crate) fn can_be_dealt(self, now: Time) -> bool {
        (self.0 - now.date_naive()).num_days().abs() <= 1
    }

    /// Every puzzle that may be unfinished now, oldest first. The oldest was dealt a day late.
    pub(crate) fn in_play(now: Time) -> impl Iterator<Item = Self> {
        let day = TimeDelta::days(1);
        let newest = Self::on(now + day);
        let days = (now - LIFETIME - day).date_naive().iter_days();
        days.map(Self).take_while(move |id| *id <= newest)
    }
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "puzzle_{}", self.0)
    }
}

impl FromStr for PuzzleId {
    type Err = BadPuzzleId;

    fn from_str(text: &str) -> Result<Self, BadPuzzleId> {
        let date = text.strip_prefix("puzzle_").ok_or(BadPuzzleId)?;
        let day: NaiveDate = date.parse().map_err(|_| BadPuzzleId)?;
        // chrono also reads unpadded and signed dates; an id has one spelling, which sorts by day.
        let canonical = date.len() == "YYYY-MM-DD".len() && day.to_string() == date;
        canonical.then_some(Self(day)).ok_or(BadPuzzleId)
    }
}

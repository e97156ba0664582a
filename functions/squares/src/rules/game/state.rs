//! A game's schedule and score at one moment.

use parlor_rules::{Time, money::Period};
use serde::{Deserialize, Serialize};

use crate::rules::{GameStatus, LineScore, Report, Score};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct State {
    pub status: GameStatus,
    pub start: Time,
    /// A start time that does not count. The game was postponed from it, or is scheduled with it
    /// as a placeholder, or was started by the operator whatever the time.
    #[serde(rename = "postponed_from")]
    pub struck_out: Option<Time>,
    pub periods_completed: u8,
    pub points: LineScore,
}

impl State {
    pub(super) fn scheduled(start: Time) -> Self {
        let (status, points) = (GameStatus::Scheduled, LineScore::default());
        Self { status, start, struck_out: None, periods_completed: 0, points }
    }

    /// What `report` makes of this state, if it is true.
    pub(super) fn after(&self, report: &Report) -> Self {
        let start = report.start.unwrap_or(self.start);
        let struck_out = match report.status {
            GameStatus::Scheduled | GameStatus::Postponed if report.placeholder => Some(start),
            GameStatus::Scheduled if report.start.is_none() && self.has_placeholder() => {
                Some(start)
            }
            GameStatus::Postponed if report.start.is_none() || start < self.start => Some(start),
            GameStatus::Postponed => self.struck_out.or(Some(self.start)),
            GameStatus::Live | GameStatus::Final if self.was_started_by_hand() => Some(start),
            _ => None,
        };
        let (periods_completed, points) =
            report.play.clone().unwrap_or_else(|| (self.periods_completed, self.points.clone()));
        Self { status: report.status, start, struck_out, periods_completed, points }
    }

    /// Forgets all play after the first `periods`.
    pub(super) fn rewind_to(&mut self, periods: u8) {
        self.periods_completed = self.periods_completed.min(periods);
        self.points = self.points.first(self.periods_completed.into());
    }

    pub(super) fn has_placeholder(&self) -> bool {
        self.status == GameStatus::Scheduled && self.struck_out.is_some()
    }

    pub(super) fn was_started_by_hand(&self) -> bool {
        self.status.is_played() && self.struck_out.is_some()
    }

    pub(super) fn kick_off(&self) -> Option<Time> {
        let waits = self.struck_out == Some(self.start) && !self.status.is_played();
        (!waits && self.status != GameStatus::Cancelled).then_some(self.start)
    }

    pub(super) fn has_been_played(&self) -> bool {
        self.status.is_played()
            || self.periods_completed > 0
            || self.points.total() != Score::default()
    }

    /// From when no square can be sold: all along if there has been play, and else from kick-off.
    pub(super) fn sales_end(&self) -> Option<Time> {
        if self.has_been_played() { Some(Time::MIN_UTC) } else { self.kick_off() }
    }

    pub(super) fn has_started(&self, now: Time) -> bool {
        self.sales_end().is_some_and(|end| end <= now)
    }

    /// Whether both say the same of when the game starts, and of whether it has.
    pub(super) fn has_schedule_of(&self, other: &Self) -> bool {
        let schedule =
            |it: &Self| (it.start, it.struck_out, it.has_placeholder(), it.has_been_played());
        schedule(self) == schedule(other)
    }

    /// Whether this has not got as far as `other`.
    pub(super) fn is_behind(&self, other: &Self) -> bool {
        self.status.progress() < other.status.progress()
            || self.periods_completed < other.periods_completed
    }

    /// The cumulative score at the end of `period`, if that has come.
    pub(super) fn score_at(&self, period: Period) -> Option<Score> {
        if period == Period::Final {
            return (self.status == GameStatus::Final).then(|| self.points.total());
        }
        let quarters = period as usize + 1;
        (usize::from(self.periods_completed) >= quarters)
            .then(|| self.points.first(quarters).total())
    }

    /// The score so far, if `period` is a quarter that is being played.
    pub(super) fn running_score(&self, period: Period) -> Option<Score> {
        let is_running = self.status == GameStatus::Live
            && period != Period::Final
            && self.periods_completed == period as u8;
        is_running.then(|| self.points.total())
    }
}

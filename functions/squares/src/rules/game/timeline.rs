//! What happens to a game as time passes.

use chrono::TimeDelta;
use parlor_rules::{Time, money::Period};

use super::{
    Game,
    hold::{Claim, Hold, OnHold},
    state::State,
};
use crate::rules::{GameStatus, Source};

/// How long after its start time a game may stay unfinished before it is cancelled.
pub const CANCEL_AFTER: TimeDelta = TimeDelta::days(7);
/// The same for a placeholder, which says little of when the game is. No stake is held for ever.
const CANCEL_UNTIMED_AFTER: TimeDelta = TimeDelta::days(30);
/// The least time that the feed gets to confirm a final score that came late.
const TIME_TO_CONFIRM: TimeDelta = TimeDelta::hours(1);
/// How long a reversal or a correction waits to be repeated.
const FORGET_AFTER: TimeDelta = TimeDelta::hours(2);

/// Something that needs no report. Of those due at one instant, the first listed goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TimedEvent {
    ReversalStands,
    ScheduleStands,
    ScoreStands(Period),
    CorrectionStands(Period),
    ReversalForgotten,
    CorrectionForgotten(Period),
    Overdue,
}

impl Game {
    /// Acts on what has stood long enough, and cancels the game if it is overdue.
    pub fn advance(&mut self, now: Time) {
        while let Some((_, event)) = self.next_event().filter(|(at, _)| *at <= now) {
            self.apply(event);
        }
    }

    /// Gives the game [`CANCEL_AFTER`] from `now` to finish, if it had less.
    pub(crate) fn allow_more_time(&mut self, now: Time) {
        self.created_at = self.created_at.max(now);
    }

    /// When [`advance`](Self::advance) will next change something.
    pub fn next_deadline(&self) -> Option<Time> {
        self.next_event().map(|(at, _)| at)
    }

    fn next_event(&self) -> Option<(Time, TimedEvent)> {
        use TimedEvent::*;
        let either = |hold: Hold, stands, forgotten| match hold.ends_at() {
            Some(at) => (at, stands),
            None => (hold.since + FORGET_AFTER, forgotten),
        };
        let OnHold { reversal, corrections, .. } = &self.on_hold;
        let corrections = Period::ALL.into_iter().zip(corrections).filter_map(|(period, claim)| {
            Some(either((*claim)?.hold, CorrectionStands(period), CorrectionForgotten(period)))
        });
        self.unofficial()
            .filter_map(|(period, claim)| Some((claim.hold.ends_at()?, ScoreStands(period))))
            .chain(corrections)
            .chain(reversal.as_ref().map(|it| either(it.hold, ReversalStands, ReversalForgotten)))
            .chain(self.schedule_stands_at().map(|at| (at, ScheduleStands)))
            .chain(self.overdue_at().map(|at| (at, Overdue)))
            .min()
    }

    fn apply(&mut self, event: TimedEvent) {
        match event {
            TimedEvent::ReversalStands => self.reverse(),
            TimedEvent::ScheduleStands => self.on_hold.schedule = None,
            TimedEvent::ScoreStands(period) => {
                self.official[period as usize] = self.claims[period as usize].map(|it| it.score);
            }
            TimedEvent::CorrectionStands(period) => {
                let correction = self.on_hold.corrections[period as usize].take();
                self.restate(period, correction, correction.map(|it| it.score));
            }
            TimedEvent::ReversalForgotten => self.on_hold.reversal = None,
            TimedEvent::CorrectionForgotten(period) => {
                self.on_hold.corrections[period as usize] = None;
            }
            TimedEvent::Overdue => self.cancel(),
        }
    }

    fn reverse(&mut self) {
        let Some(reversal) = self.on_hold.reversal.take() else { return };
        if reversal.to.status == GameStatus::Cancelled {
            if self.official(Period::Final).is_some() {
                self.dispute();
            }
            return self.cancel();
        }
        // Every report of the reversal gave the same schedule, so that has stood too.
        (self.state, self.on_hold.schedule) = (reversal.to, None);
        let source = if reversal.polled { Source::Polled } else { Source::Posted };
        self.review_scores(source, reversal.heard_at);
    }

    fn cancel(&mut self) {
        if !self.confirmed().has_been_played() && !self.has_official_score() {
            // Play that never stood must not kick the boards off on their way to a refund.
            self.state = self.confirmed().clone();
        }
        self.state.status = GameStatus::Cancelled;
        self.on_hold = OnHold::default();
    }

    /// The claims that may yet become official.
    fn unofficial(&self) -> impl Iterator<Item = (Period, Claim)> {
        let open = |period: &Period| !self.is_decided() && self.official(*period).is_none();
        let claim = |period| Some((period, self.claims[period as usize]?));
        Period::ALL.into_iter().filter(open).filter_map(claim)
    }

    /// A start needs no hold once the clock has started the game anyway.
    fn schedule_stands_at(&self) -> Option<Time> {
        let change = self.on_hold.schedule.as_ref()?;
        let only_starts = self.state.status.is_played() && change.from.start == self.state.start;
        let by_clock = self.sure_start().filter(|_| only_starts);
        change.hold.ends_at().into_iter().chain(by_clock.map(|at| at.max(change.hold.since))).min()
    }

    fn overdue_at(&self) -> Option<Time> {
        // A game that is first heard of after its start has no boards, and keeps its state a while.
        let limit = |state: &State| {
            let wait = if state.has_placeholder() { CANCEL_UNTIMED_AFTER } else { CANCEL_AFTER };
            state.start.max(self.created_at).checked_add_signed(wait)
        };
        let limit = limit(&self.state)?.max(limit(self.confirmed())?);
        match self.state.status {
            GameStatus::Cancelled => None,
            GameStatus::Final => {
                let unconfirmed = self.unofficial().filter(|(_, claim)| claim.hold.needs_repeat);
                unconfirmed.map(|(_, claim)| limit.max(claim.hold.since + TIME_TO_CONFIRM)).max()
            }
            _ if self.is_decided() => None,
            _ => Some(limit),
        }
    }
}

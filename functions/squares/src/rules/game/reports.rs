//! Taking reports in.

use chrono::TimeDelta;
use parlor_rules::{Time, money::Period};

use super::{
    Game,
    hold::{Claim, HOLD, Hold, Reversal, ScheduleChange},
    state::State,
};
use crate::rules::{GameStatus, Report, Source};

/// A scoreboard that is posted again this soon is one request sent twice, and no second opinion.
const RETRY_WINDOW: TimeDelta = TimeDelta::seconds(10);

/// An operator tried to bring a cancelled game back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is cancelled, and that is final")]
pub struct GameCancelled;

impl Game {
    /// A game that a scoreboard is the first to tell of. A report with no start time means `now`.
    pub(crate) fn first_reported(report: &Report, from: Source, now: Time) -> Self {
        let start = report.start.unwrap_or(now);
        let mut game = Self::new(start, now);
        // A start so near would refund boards before a second report could put it right.
        let imminent = now < start && start <= now + HOLD;
        if report.status == GameStatus::Postponed {
            (game.state.status, game.state.struck_out) = (report.status, Some(start));
        } else if report.placeholder || imminent {
            game.state.struck_out = Some(start);
        }
        game.take(report, from, now);
        game
    }

    /// Takes a report in. The operator's acts at once; a scoreboard's has to stand first.
    pub fn report(
        &mut self,
        report: &Report,
        from: Source,
        now: Time,
    ) -> Result<(), GameCancelled> {
        let mut game = self.clone();
        game.advance(now);
        if !game.is_cancelled() {
            game.take(report, from, now);
        } else if from == Source::Operator && report.status != GameStatus::Cancelled {
            return Err(GameCancelled);
        }
        *self = game;
        Ok(())
    }

    fn take(&mut self, report: &Report, from: Source, now: Time) {
        match from {
            Source::Operator => self.take_by_hand(report, now),
            _ if self.finished_by_hand => {}
            _ => self.take_scoreboard(report, from == Source::Polled, now),
        }
        self.advance(now);
    }

    fn take_by_hand(&mut self, report: &Report, now: Time) {
        let mut state = self.base().after(report);
        match report.play {
            Some((completed, _)) => self.overridden = completed,
            None if !self.confirmed().has_been_played() => state.rewind_to(self.firm_periods()),
            None => {}
        }
        if report.status == GameStatus::Live {
            state.struck_out = Some(state.start);
        }
        self.finished_by_hand = report.status == GameStatus::Final;
        self.state = state;
        self.on_hold = Default::default();
        self.review_scores(Source::Operator, now);
    }

    fn take_scoreboard(&mut self, report: &Report, polled: bool, now: Time) {
        let told = self.told_by(report, now);
        // What the last report contradicted has only stood since this one, if at all.
        let last = self.on_hold.reversal.take();
        if let Some(last) = &last {
            self.holds(&last.to).filter(|(_, agrees)| !agrees).for_each(|(it, _)| it.since = now);
        }

        let cancels = told.status == GameStatus::Cancelled;
        let reopens = self.state.has_started(now) && !told.has_started(now);
        if cancels || reopens || self.goes_back_to(&told) {
            self.hold_reversal(told, last, polled, now);
        } else {
            self.show(told, polled, now);
        }
    }

    /// The state that reports build on: the schedule that has stood, and the play that is shown.
    fn base(&self) -> State {
        let State { periods_completed, points, .. } = self.state.clone();
        State { periods_completed, points, ..self.confirmed().clone() }
    }

    /// How many periods are over whatever a scoreboard may have made up.
    fn firm_periods(&self) -> u8 {
        let official = self.official[..3].iter().rposition(Option::is_some);
        self.overridden.max(official.map_or(0, |last| last as u8 + 1))
    }

    /// What a scoreboard says of the game, within what the operator has fixed.
    fn told_by(&self, report: &Report, now: Time) -> State {
        let base = self.base();
        let mut told = base.after(report);
        if report.status == GameStatus::Postponed && report.play.is_none() {
            told.rewind_to(self.firm_periods());
        }
        told.points = told.points.overridden_by(&base.points, self.overridden.into());

        let started_by_hand =
            base.was_started_by_hand() || (base.status.is_played() && self.overridden > 0);
        let unstarts = started_by_hand && told.status.progress() == 0;
        if unstarts || told.periods_completed < self.overridden {
            // It still contradicts whatever scoreboards have added to the operator's word.
            told = base;
            if self.state.status == GameStatus::Final || told.periods_completed > self.overridden {
                told.status = GameStatus::Live;
                told.rewind_to(self.overridden);
            }
        } else if told.status == GameStatus::Scheduled
            && base.status == GameStatus::Postponed
            && base.struck_out == Some(told.start)
            && !base.has_been_played()
            && told.has_started(now)
        {
            // The time has passed, so this is the schedule from before the postponement.
            told = self.confirmed().clone();
        }
        told
    }

    fn goes_back_to(&self, told: &State) -> bool {
        let earlier_postponement =
            told.status == GameStatus::Postponed && told.start < self.confirmed().start;
        told.is_behind(&self.state) || earlier_postponement
    }

    /// Whether `told` could be an old copy of a scoreboard that led up to what is shown. One of
    /// those, with silence after it, must not undo the game.
    fn may_be_stale(&self, told: &State) -> bool {
        let denies_early_start = self.on_hold.schedule.as_ref().is_some_and(|change| {
            !change.from.has_been_played() && change.from.has_schedule_of(told)
        });
        match told.status {
            GameStatus::Cancelled => self.state.status == GameStatus::Final,
            _ if denies_early_start => false,
            _ => self.goes_back_to(told) && told.points.sum() <= self.state.points.sum(),
        }
    }

    fn hold_reversal(&mut self, to: State, last: Option<Reversal>, polled: bool, now: Time) {
        for (hold, agrees) in self.holds(&to) {
            if agrees { hold.repeat(polled, now) } else { hold.since = now }
        }
        let may_be_stale = self.may_be_stale(&to);
        let says_the_same = |last: &Reversal| {
            (last.to.status, last.to.periods_completed) == (to.status, to.periods_completed)
                && (to.status == GameStatus::Cancelled || last.to.has_schedule_of(&to))
        };
        let mut hold = Hold { since: now, needs_repeat: polled || may_be_stale };
        if let Some(last) = last.filter(says_the_same) {
            hold = last.hold;
            if !may_be_stale || now >= hold.since + RETRY_WINDOW {
                hold.repeat(polled, now);
            }
        }
        self.on_hold.reversal = Some(Reversal { to, hold, heard_at: now, polled });
    }

    /// The holds on what is shown, each with whether `told` agrees with it.
    fn holds(&mut self, told: &State) -> impl Iterator<Item = (&mut Hold, bool)> {
        let cancels = told.status == GameStatus::Cancelled;
        let same_schedule = !cancels && told.has_schedule_of(&self.state);
        let schedule = self.on_hold.schedule.as_mut().map(|it| (&mut it.hold, same_schedule));

        let (official, overridden) = (self.official, self.overridden);
        let claims = self.claims.iter_mut().zip(&mut self.on_hold.corrections).zip(Period::ALL);
        let scores = claims.filter_map(move |((claim, correction), period)| {
            let claim = if official[period as usize].is_some() { correction } else { claim };
            let Claim { score, hold } = claim.as_mut()?;
            let called_off = cancels && period as u8 >= overridden;
            Some((hold, !called_off && told.score_at(period) == Some(*score)))
        });
        scores.chain(schedule)
    }

    fn show(&mut self, told: State, polled: bool, now: Time) {
        let from = self.confirmed().clone();
        let mut hold = Hold { since: now, needs_repeat: polled };
        if let Some(change) = &self.on_hold.schedule
            && told.has_schedule_of(&self.state)
        {
            hold = change.hold;
            hold.repeat(polled, now);
        }
        self.on_hold.schedule =
            (!told.has_schedule_of(&from)).then_some(ScheduleChange { from, hold });
        self.state = told;
        self.review_scores(if polled { Source::Polled } else { Source::Posted }, now);
    }

    /// Makes the claims, and the corrections of official scores, those of the state that is shown.
    pub(super) fn review_scores(&mut self, from: Source, now: Time) {
        if self.is_cancelled() {
            return;
        }
        let (polled, by_hand) = (from == Source::Polled, from == Source::Operator);
        for period in Period::ALL {
            let (score, official) = (self.state.score_at(period), self.official(period));
            let claim = &mut self.claims[period as usize];
            let correction = &mut self.on_hold.corrections[period as usize];
            let update = |known: Option<Claim>| match known {
                Some(mut known) if Some(known.score) == score => {
                    known.hold.repeat(polled, now);
                    Some(known)
                }
                _ => Some(Claim { score: score?, hold: Hold { since: now, needs_repeat: polled } }),
            };

            if official.is_none() {
                *claim = update(*claim);
            } else if claim.map(|claim| claim.score) == score {
                *correction = None;
            } else if by_hand || score.is_none() {
                // A delay at the end of a quarter shows it as running again, and corrects nothing.
                let running = self.state.running_score(period).filter(|_| !by_hand);
                *correction = None;
                self.restate(period, update(None), score.or(running));
            } else {
                *correction = update(*correction);
            }
        }
    }
}

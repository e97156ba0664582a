//! A football game, and how reports become what its boards act on.
//!
//! Scoreboards are sometimes wrong, so no single one does anything that cannot be undone. A game
//! shows what was reported, and stops selling, at once. Whatever moves money waits until it has
//! stood for the [`HOLD`], which a report that contradicts it starts again.
//!
//! The game, not each board, decides what has stood long enough. So all its boards pay on the same
//! score, however long paying them takes and whatever is reported meanwhile.

mod dispute;
mod hold;
mod reports;
mod state;
mod timeline;

use hold::{Claim, OnHold};
use parlor_rules::{Time, money::Period};
use serde::{Deserialize, Serialize};
use state::State;

use super::{GameStatus, LineScore, Score};

pub use hold::HOLD;
pub use reports::GameCancelled;
pub use timeline::CANCEL_AFTER;

/// One game's schedule and score.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    #[serde(flatten)]
    state: State,
    /// How many periods' points the operator has fixed.
    overridden: u8,
    /// The operator has given the final score, so the feed has nothing to add.
    finished_by_hand: bool,
    /// For a period that is official, the last score that stood.
    claims: [Option<Claim>; 4],
    official: [Option<Score>; 4],
    disputed: bool,
    /// The scores on which earlier disputes were resolved, where the claims no longer tell.
    #[serde(default, skip_serializing_if = "dispute::is_empty")]
    resolved: [Option<Score>; 4],
    created_at: Time,
    #[serde(default, skip_serializing_if = "OnHold::is_empty")]
    on_hold: OnHold,
}

impl Game {
    pub fn new(start: Time, now: Time) -> Self {
        Self {
            state: State::scheduled(start),
            overridden: 0,
            finished_by_hand: false,
            claims: [None; 4],
            official: [None; 4],
            disputed: false,
            resolved: [None; 4],
            created_at: now,
            on_hold: OnHold::default(),
        }
    }

    /// The status to show. While the game [is unconfirmed](Self::is_unconfirmed), even a
    /// cancellation may be taken back.
    pub fn status(&self) -> GameStatus {
        match &self.on_hold.reversal {
            Some(reversal)
                if reversal.to.status == GameStatus::Cancelled
                    && self.state.status != GameStatus::Final =>
            {
                GameStatus::Cancelled
            }
            _ => self.state.status,
        }
    }

    /// Whether it is cancelled for good.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.state.status == GameStatus::Cancelled
    }

    /// Whether it shows a start, a start time or a cancellation that boards do not act on yet.
    pub(crate) fn is_unconfirmed(&self) -> bool {
        self.on_hold.schedule.is_some() || self.status() != self.state.status
    }

    /// Whether anything but the score of a period that has yet to pay is waiting out its hold.
    pub(crate) fn has_report_on_hold(&self) -> bool {
        !self.on_hold.is_empty()
    }

    /// The latest start time.
    pub fn start(&self) -> Time {
        self.state.start
    }

    /// Whether [`start`](Self::start) only stands in for a time that has not been set.
    pub(crate) fn has_placeholder_start(&self) -> bool {
        self.state.has_placeholder()
    }

    pub fn periods_completed(&self) -> u8 {
        self.state.periods_completed
    }

    /// The points by period, a running one included.
    pub(crate) fn points(&self) -> &LineScore {
        &self.state.points
    }

    /// The score that `period` pays on. Once a board has paid, only [`correct`](Self::correct) changes it.
    pub fn official(&self, period: Period) -> Option<Score> {
        self.official[period as usize]
    }

    /// Since when scoreboards have given the present final score, unless the operator gave it.
    pub(crate) fn reported_final_since(&self) -> Option<Time> {
        let claim = self.claims[Period::Final as usize].filter(|_| !self.finished_by_hand)?;
        Some(claim.hold.since)
    }

    /// The score at the end of `period` as it is shown, whether or not that has stood.
    pub(super) fn score_shown(&self, period: Period) -> Option<Score> {
        self.state.score_at(period)
    }

    /// When the game will kick off by the clock; never, while it waits for a time.
    #[cfg(test)]
    pub(super) fn kick_off(&self) -> Option<Time> {
        self.state.kick_off()
    }

    /// Whether anyone has reported play, whatever the clock says.
    pub(crate) fn has_been_played(&self) -> bool {
        self.state.has_been_played() || self.has_official_score()
    }

    /// Whether it is too late to buy a square. While the game is unconfirmed, that is so if either
    /// the old or the new report says so, and may pass.
    pub(crate) fn has_started(&self, now: Time) -> bool {
        self.state.has_started(now) || self.had_started(now)
    }

    /// Whether boards have nothing more to learn: it is cancelled, or all four scores are official.
    pub(crate) fn is_decided(&self) -> bool {
        self.is_cancelled() || self.official.iter().all(Option::is_some)
    }

    /// Whether boards may have something to do that they had not when the game was `earlier`.
    pub(crate) fn has_news_for_boards(&self, earlier: &Self) -> bool {
        let news = |game: &Self| (game.sure_start(), game.is_cancelled(), game.official);
        news(self) != news(earlier)
    }

    /// Whether it has started by what has stood, leaving aside what is on hold.
    pub(super) fn had_started(&self, now: Time) -> bool {
        self.confirmed().has_started(now) || self.has_official_score()
    }

    /// From when it has started whether or not what is on hold is true.
    pub(crate) fn sure_start(&self) -> Option<Time> {
        if self.has_official_score() {
            return Some(Time::MIN_UTC);
        }
        Some(self.state.sales_end()?.max(self.confirmed().sales_end()?))
    }

    pub(super) fn has_surely_started(&self, now: Time) -> bool {
        self.sure_start().is_some_and(|start| start <= now)
    }

    fn confirmed(&self) -> &State {
        self.on_hold.schedule.as_ref().map_or(&self.state, |change| &change.from)
    }

    pub(crate) fn has_official_score(&self) -> bool {
        self.official.iter().any(Option::is_some)
    }
}

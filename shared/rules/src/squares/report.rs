//! What someone says about a game.

use super::score::{MAX_PERIODS, MAX_POINTS};
use super::{GameStatus, LineScore, Score};
use crate::Time;

const QUARTERS: usize = 4;

/// Where a [`Report`] comes from, which decides how far it is trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Set by hand. It may go backwards, and overrides the feed for the periods that it completes.
    Operator,
    /// A scoreboard that the operator posted. It is ignored when it is behind what is known.
    Posted,
    /// A scoreboard that was fetched. As `Posted`, and a later fetch must confirm it.
    Polled,
}

/// A game's state according to one source, checked to make sense in itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(super) status: GameStatus,
    /// The completed periods and the points, unless the report leaves them as they are.
    pub(super) play: Option<(u8, LineScore)>,
    pub(super) start: Option<Time>,
}

/// Why a report makes no sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum ReportError {
    #[error("home and away must list the same periods, but home has {home} and away has {away}")]
    Uneven { home: usize, away: usize },
    #[error("home and away may list at most {MAX_PERIODS} periods")]
    TooManyPeriods,
    #[error("{team} has {points}; a period's points must be from 0 to {MAX_POINTS}")]
    Points { team: &'static str, points: i64 },
    #[error("home and away are required for a live or final game: each a list of points by period")]
    NoPoints,
    #[error("periodsCompleted is required for a live game: a whole number from 0")]
    NoPeriods,
    #[error("periodsCompleted is {completed}; it must be from 0 to the {listed} periods listed")]
    Completed { completed: i64, listed: usize },
    #[error("a final score needs periodsCompleted of at least 4, and each one in home and away")]
    Unfinished,
    #[error("a scheduled game has no points and periodsCompleted 0; use the status live")]
    NotBegun,
}

impl Report {
    /// Checks a report. A final one need not count its periods, and one that calls the game off or
    /// only moves it needs no points.
    pub fn new(
        status: GameStatus,
        periods_completed: Option<i64>,
        points: Option<LineScore>,
        start: Option<Time>,
    ) -> Result<Self, ReportError> {
        let listed = points.as_ref().map_or(0, |points| points.periods().len());
        let count = |completed: i64| {
            let sound = usize::try_from(completed).ok().filter(|&completed| completed <= listed);
            sound.ok_or(ReportError::Completed { completed, listed })
        };
        let completed = || periods_completed.map(count).transpose();

        let play = match (status, points) {
            (GameStatus::Cancelled, _) | (GameStatus::Postponed, None) => None,
            (GameStatus::Live | GameStatus::Final, None) => return Err(ReportError::NoPoints),
            (GameStatus::Scheduled, points) => {
                let scored = points.is_some_and(|points| points.total() != Score::default());
                if scored || periods_completed.is_some_and(|completed| completed != 0) {
                    return Err(ReportError::NotBegun);
                }
                Some((0, LineScore::default()))
            }
            (GameStatus::Postponed, Some(points)) => Some((completed()?.unwrap_or(0), points)),
            (GameStatus::Live, Some(points)) => {
                Some((completed()?.ok_or(ReportError::NoPeriods)?, points))
            }
            (GameStatus::Final, Some(points)) => {
                if completed()?.unwrap_or(listed) < QUARTERS {
                    return Err(ReportError::Unfinished);
                }
                Some((listed, points))
            }
        };
        // A line score is never longer than `MAX_PERIODS`, so the count fits.
        Ok(Self { status, play: play.map(|(completed, points)| (completed as u8, points)), start })
    }

    /// The status that it gives.
    pub fn status(&self) -> GameStatus {
        self.status
    }
}

//! What someone says about a game.

use parlor_rules::Time;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{LineScore, ReportError, Score};

const QUARTERS: usize = 4;

/// How far a game has got.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "snake_case")]
pub enum GameStatus {
    /// Not reported as begun.
    Scheduled,
    Live,
    Final,
    Postponed,
    /// Called off for good.
    Cancelled,
}

impl GameStatus {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(super) fn is_played(self) -> bool {
        matches!(self, Self::Live | Self::Final)
    }

    pub(super) fn progress(self) -> u8 {
        match self {
            Self::Scheduled | Self::Postponed => 0,
            Self::Live => 1,
            Self::Final | Self::Cancelled => 2,
        }
    }
}

/// Where a [`Report`] comes from, which decides how far it is trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Set by hand. It may go backwards, and overrides the feed for the periods that it completes.
    Operator,
    /// A scoreboard that the operator posted. What it says must stand for the hold.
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
    pub(super) placeholder: bool,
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
        let play = play.map(|(completed, points)| (completed as u8, points));
        Ok(Self { status, play, start, placeholder: false })
    }

    /// Says that the start time only stands in for one that has not been set, so that the clock
    /// does not kick the game off.
    #[must_use]
    pub(crate) fn with_placeholder_start(self) -> Self {
        Self { placeholder: true, ..self }
    }

    pub fn status(&self) -> GameStatus {
        self.status
    }
}

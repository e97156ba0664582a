//! The ways in which a report can make no sense.

/// The most periods, overtime included, that a game may list.
pub(super) const MAX_PERIODS: usize = 20;
/// The most points that a team may score in a period.
pub(super) const MAX_POINTS: u16 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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

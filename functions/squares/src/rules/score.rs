//! Points.

use serde::{Deserialize, Serialize};

use super::report_error::{MAX_PERIODS, MAX_POINTS, ReportError};

/// Both teams' points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub home: u16,
    pub away: u16,
}

/// The points scored in each period so far, overtime from the fifth on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LineScore(Vec<Score>);

impl LineScore {
    /// Pairs up the two teams' points by period.
    pub fn new(home: &[i64], away: &[i64]) -> Result<Self, ReportError> {
        if home.len() != away.len() {
            return Err(ReportError::Uneven { home: home.len(), away: away.len() });
        }
        if home.len() > MAX_PERIODS {
            return Err(ReportError::TooManyPeriods);
        }
        let check = |team, points: i64| {
            let sound = u16::try_from(points).ok().filter(|&points| points <= MAX_POINTS);
            sound.ok_or(ReportError::Points { team, points })
        };
        let pair =
            |(&home, &away)| Ok(Score { home: check("home", home)?, away: check("away", away)? });
        home.iter().zip(away).map(pair).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn periods(&self) -> &[Score] {
        &self.0
    }

    /// The score so far.
    pub(crate) fn total(&self) -> Score {
        self.0.iter().fold(Score::default(), |sum, period| Score {
            home: sum.home.saturating_add(period.home),
            away: sum.away.saturating_add(period.away),
        })
    }

    /// The points of the first `periods` periods.
    pub(super) fn first(&self, periods: usize) -> Self {
        Self(self.0.iter().take(periods).copied().collect())
    }

    /// Both teams' points together.
    pub(super) fn sum(&self) -> u32 {
        let Score { home, away } = self.total();
        u32::from(home) + u32::from(away)
    }

    /// These points, but for the first `periods` periods, which are `other`'s.
    pub(super) fn overridden_by(&self, other: &Self, periods: usize) -> Self {
        Self(other.0.iter().take(periods).chain(self.0.iter().skip(periods)).copied().collect())
    }
}

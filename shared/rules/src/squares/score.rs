//! Periods and points.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::ReportError;

/// The most periods, overtime included, that a game may list.
pub(super) const MAX_PERIODS: usize = 20;
/// The most points that a team may score in a period.
pub(super) const MAX_POINTS: u16 = 200;

/// A moment of the game that pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Period {
    /// The end of the first quarter.
    Q1,
    /// Half-time.
    Q2,
    /// The end of the third quarter.
    Q3,
    /// The end of the game, after any overtime.
    Final,
}

impl Period {
    /// The four periods, in order.
    pub const ALL: [Self; 4] = [Self::Q1, Self::Q2, Self::Q3, Self::Final];

    /// `q1`, `q2`, `q3` or `final`.
    pub fn name(self) -> &'static str {
        ["q1", "q2", "q3", "final"][self as usize]
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Both teams' points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// The home team's.
    pub home: u16,
    /// The away team's.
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

    /// Each period's points.
    pub fn periods(&self) -> &[Score] {
        &self.0
    }

    /// The score so far.
    pub fn total(&self) -> Score {
        self.after(self.0.len())
    }

    /// The score after the first `periods` periods.
    pub(super) fn after(&self, periods: usize) -> Score {
        self.0.iter().take(periods).fold(Score::default(), |sum, period| Score {
            home: sum.home.saturating_add(period.home),
            away: sum.away.saturating_add(period.away),
        })
    }

    /// These points, but for the first `periods` periods, which are `other`'s.
    pub(super) fn overridden_by(&self, other: &Self, periods: usize) -> Self {
        Self(other.0.iter().take(periods).chain(self.0.iter().skip(periods)).copied().collect())
    }
}

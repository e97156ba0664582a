//! The five boards.

use std::{fmt, iter, str::FromStr};

use parlor_platform::Error;
use parlor_rules::puzzle::Difficulty;
use serde::{Deserialize, Serialize};

const RATINGS_PER_BAND: u32 = 100;

/// A board. A player's score is their rating on the overall one, and their wins on the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Board {
    Overall,
    #[serde(untagged)]
    Of(Difficulty),
}

impl Board {
    pub fn all() -> impl Iterator<Item = Self> {
        iter::once(Self::Overall).chain(Difficulty::ALL.map(Self::Of))
    }

    /// The band that holds a score. Most players have few wins, so those bands double in width.
    pub fn band(self, score: u32) -> u32 {
        match self {
            Self::Overall => score / RATINGS_PER_BAND,
            Self::Of(_) => score.saturating_add(1).ilog2(),
        }
    }

    /// The partition of the lookup index that holds a band.
    pub fn partition(self, band: u32) -> String {
        format!("leaderboard#{self}#{band}")
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overall => "overall",
            Self::Of(difficulty) => difficulty.name(),
        })
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::all().find(|board| board.to_string().eq_ignore_ascii_case(name.trim())).ok_or_else(
            || Error::invalid("`board` must be one of overall, easy, medium, hard, expert."),
        )
    }
}

//! A bot's manner of play.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// How a bot's moves are spread over its game. It does not change how long the game takes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "snake_case")]
pub enum Personality {
    /// Steadier, and errs less.
    Cautious,
    /// In between, like every ranked bot.
    #[default]
    Balanced,
    /// Burstier, and errs more.
    Aggressive,
}

impl Personality {
    pub(crate) const ALL: [Self; 3] = [Self::Cautious, Self::Balanced, Self::Aggressive];

    /// The name that the API uses.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The share by which a delay may be longer or shorter than usual.
    pub(super) const fn jitter(self) -> f64 {
        match self {
            Self::Cautious => 0.1,
            Self::Balanced => 0.2,
            Self::Aggressive => 0.6,
        }
    }

    /// What the chance of a wrong digit is multiplied by.
    pub(super) const fn carelessness(self) -> f64 {
        match self {
            Self::Cautious => 0.5,
            Self::Balanced => 1.0,
            Self::Aggressive => 1.5,
        }
    }
}

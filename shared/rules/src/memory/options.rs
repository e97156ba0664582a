use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The variations that a puzzle is dealt with. They never change afterwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// Whether finding a pair earns another move.
    pub match_keeps_turn: bool,
    /// What happens once neither player has a flip left.
    pub when_both_out: WhenBothOut,
}

/// What happens once neither player has a flip left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum WhenBothOut {
    /// The puzzle ends.
    #[default]
    End,
    /// The puzzle pauses until the first recharge.
    Wait,
}

/// The text is not a [`WhenBothOut`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("must be \"end\" or \"wait\"")]
pub struct BadWhenBothOut;

impl WhenBothOut {
    /// The option's name in requests and settings.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::End => "end",
            Self::Wait => "wait",
        }
    }
}

impl FromStr for WhenBothOut {
    type Err = BadWhenBothOut;

    /// Reads the name in any case, with or without spaces around it.
    fn from_str(text: &str) -> Result<Self, BadWhenBothOut> {
        [Self::End, Self::Wait]
            .into_iter()
            .find(|option| option.as_str().eq_ignore_ascii_case(text.trim()))
            .ok_or(BadWhenBothOut)
    }
}

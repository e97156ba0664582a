//! The five leaderboards of a profile's rating and wins.

use std::{iter, str::FromStr};

use parlor_platform::{Error, Result};
use parlor_rules::{Difficulty, PlayerId};
use serde::{Deserialize, Serialize};

use crate::leaderboard::{Bands, Board, Position};

/// A board. A player's score is their rating on the overall one, and their wins on the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum BoardName {
    Overall,
    #[serde(untagged)]
    Of(Difficulty),
}

impl BoardName {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        iter::once(Self::Overall).chain(Difficulty::ALL.map(Self::Of))
    }

    pub(super) fn board(self) -> Board<'static> {
        match self {
            Self::Overall => Board { area: None, name: "overall", bands: Bands::Even(100) },
            Self::Of(difficulty) => {
                Board { area: None, name: difficulty.name(), bands: Bands::Doubling }
            }
        }
    }
}

impl FromStr for BoardName {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::all().find(|it| it.board().name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            Error::invalid("`board` must be one of overall, easy, medium, hard, expert.")
        })
    }
}

/// On the overall board, of two equal ratings the one with more games comes first.
pub fn overall_position(uid: &PlayerId, elo: u32, games_played: u32) -> Position {
    Position { score: elo, tie_break: u32::MAX - games_played, uid: uid.clone() }
}

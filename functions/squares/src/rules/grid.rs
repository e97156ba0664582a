//! Places on the ten-by-ten grid.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Score;

/// How many squares a board has.
pub const SQUARES: usize = 100;

/// A square's place: its away row times ten, plus its home column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct SquareIndex(u8);

impl SquareIndex {
    /// The square at `index`, which must be from 0 to 99.
    pub fn new(index: i64) -> Result<Self, SelectionError> {
        let on_grid = u8::try_from(index).ok().filter(|&index| usize::from(index) < SQUARES);
        on_grid.map(Self).ok_or(SelectionError::OffTheGrid(index))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..SQUARES as u8).map(Self)
    }

    pub fn get(self) -> u8 {
        self.0
    }

    pub(super) fn away_row(self) -> usize {
        usize::from(self.0 / 10)
    }

    pub(super) fn home_column(self) -> usize {
        usize::from(self.0 % 10)
    }
}

impl TryFrom<u8> for SquareIndex {
    type Error = SelectionError;

    fn try_from(index: u8) -> Result<Self, SelectionError> {
        Self::new(index.into())
    }
}

impl fmt::Display for SquareIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One or more different squares, in index order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Selection(Vec<SquareIndex>);

/// Why a list of indexes is not a [`Selection`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SelectionError {
    #[error("is empty; it must list at least one index from 0 to 99")]
    Empty,
    #[error("has {0}; an index must be a whole number from 0 to 99")]
    OffTheGrid(i64),
    #[error("repeats {0}; each index may be listed once")]
    Repeated(SquareIndex),
}

impl Selection {
    /// Checks a player's list of indexes, given in any order.
    pub fn new(indexes: impl IntoIterator<Item = i64>) -> Result<Self, SelectionError> {
        let mut squares = Vec::new();
        for index in indexes {
            let square = SquareIndex::new(index)?;
            match squares.binary_search(&square) {
                Ok(_) => return Err(SelectionError::Repeated(square)),
                Err(place) => squares.insert(place, square),
            }
        }
        if squares.is_empty() { Err(SelectionError::Empty) } else { Ok(Self(squares)) }
    }

    /// The squares, in index order.
    pub fn squares(&self) -> &[SquareIndex] {
        &self.0
    }
}

/// The two digits that a square stands for. It is written away digit first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coordinate {
    pub(super) away: u8,
    pub(super) home: u8,
}

impl Coordinate {
    /// The coordinate that wins on `score`: its last digits.
    pub fn of(score: Score) -> Self {
        Self { away: (score.away % 10) as u8, home: (score.home % 10) as u8 }
    }

    /// The same digits the other way round.
    pub(crate) fn reversed(self) -> Self {
        Self { away: self.home, home: self.away }
    }
}

impl fmt::Display for Coordinate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.away, self.home)
    }
}

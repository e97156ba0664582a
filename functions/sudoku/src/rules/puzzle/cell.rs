//! Places on the board, and the digits that go in them.

use std::fmt;

/// One of the 81 places on the board. Cells order row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(super) u8);

impl Cell {
    /// The cell at `row` and `col`, if both are 0–8.
    pub const fn new(row: u8, col: u8) -> Option<Self> {
        if row < 9 && col < 9 { Some(Self(row * 9 + col)) } else { None }
    }

    /// The cell at `row × 9 + col`, if that is 0–80.
    pub(crate) const fn from_index(index: u8) -> Option<Self> {
        if index < 81 { Some(Self(index)) } else { None }
    }

    /// Every cell, row by row.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..81).map(Self)
    }

    /// The row, 0–8 from the top.
    pub const fn row(self) -> u8 {
        self.0 / 9
    }

    /// The column, 0–8 from the left.
    pub const fn col(self) -> u8 {
        self.0 % 9
    }

    /// `row × 9 + col`.
    pub const fn index(self) -> u8 {
        self.0
    }

    /// The index, for looking up in an array of 81.
    pub(super) const fn slot(self) -> usize {
        self.0 as usize
    }
}

/// A digit from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(pub(super) u8);

impl Digit {
    /// The digit `value`, if that is 1–9.
    pub const fn new(value: u8) -> Option<Self> {
        if matches!(value, 1..=9) { Some(Self(value)) } else { None }
    }

    /// Every digit, rising.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (1..10).map(Self)
    }

    pub const fn get(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

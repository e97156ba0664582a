//! A board of digits and blanks.

use std::fmt;
use std::str::FromStr;

use super::cell_set::{CellSet, HOUSES};
use super::{Cell, Digit};

/// A board of digits and blanks. As text it is 81 digits, row by row, with 0 for a blank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Grid([u8; 81]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a grid is 81 digits, with 0 or . for a blank")]
pub struct ParseGridError;

impl Grid {
    pub(crate) const EMPTY: Self = Self([0; 81]);

    /// The digit in `cell`, unless it is blank.
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.slot()])
    }

    /// Writes a digit in `cell`, or blanks it with `None`.
    pub(crate) fn set(&mut self, cell: Cell, digit: impl Into<Option<Digit>>) {
        self.0[cell.slot()] = digit.into().map_or(0, Digit::get);
    }

    /// The rows from the top, with 0 for a blank.
    pub fn rows(&self) -> [[u8; 9]; 9] {
        std::array::from_fn(|row| std::array::from_fn(|col| self.0[row * 9 + col]))
    }

    /// The digits that no other cell in the row, column or box of `cell` holds, rising.
    pub(crate) fn candidates(&self, cell: Cell) -> impl Iterator<Item = Digit> + Clone + use<> {
        let taken = self.digits_in(CellSet::peers(cell));
        Digit::all().filter(move |digit| taken & (1 << digit.get()) == 0)
    }

    /// Whether every row, column and box holds all nine digits.
    pub(crate) fn is_solved(&self) -> bool {
        HOUSES.iter().all(|&house| self.digits_in(house) == 0b11_1111_1110)
    }

    /// Bit `n` is set if one of `cells` holds `n`, and bit 0 if one is blank.
    fn digits_in(&self, cells: CellSet) -> u16 {
        cells.into_iter().fold(0, |digits, cell| digits | 1 << self.0[cell.slot()])
    }
}

impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Self, ParseGridError> {
        let mut cells: [u8; 81] = text.as_bytes().try_into().map_err(|_| ParseGridError)?;
        for cell in &mut cells {
            *cell = match *cell {
                b'.' => 0,
                digit @ b'0'..=b'9' => digit - b'0',
                _ => return Err(ParseGridError),
            };
        }
        Ok(Self(cells))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

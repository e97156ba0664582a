//! The two halves of the board.

use super::Cell;

/// A player's side of the board. Row 4 lies between the two zones and belongs to neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seat {
    /// Owns rows 0–3.
    One,
    /// Owns rows 5–8.
    Two,
}

impl Seat {
    pub(crate) const ALL: [Self; 2] = [Self::One, Self::Two];

    pub(crate) const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// 1 or 2, as players count.
    pub(crate) const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// 0 or 1, for looking up in a pair.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Whether `cell` is in this seat's zone.
    pub const fn owns(self, cell: Cell) -> bool {
        match self {
            Self::One => cell.row() < 4,
            Self::Two => cell.row() > 4,
        }
    }
}

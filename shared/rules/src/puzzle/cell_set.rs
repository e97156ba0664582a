//! Sets of cells as bits, and the board's geometry in those terms.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::Cell;

/// A set of cells: bit `n` stands for the cell with index `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CellSet(u128);

pub(super) static ROWS: [CellSet; 9] = tile(0x1ff, 9, 27);
pub(super) static COLUMNS: [CellSet; 9] = tile(spread(spread(1, 9), 27), 1, 3);
pub(super) static BOXES: [CellSet; 9] = tile(spread(0b111, 9), 3, 27);

/// The rows, then the columns, then the boxes.
pub(super) static HOUSES: [CellSet; 27] = {
    let mut houses = [CellSet::EMPTY; 27];
    let mut i = 0;
    while i < 9 {
        (houses[i], houses[9 + i], houses[18 + i]) = (ROWS[i], COLUMNS[i], BOXES[i]);
        i += 1;
    }
    houses
};

static PEERS: [CellSet; 81] = {
    let mut peers = [CellSet::EMPTY; 81];
    let mut i = 0;
    while i < 81 {
        let houses = ROWS[i / 9].0 | COLUMNS[i % 9].0 | BOXES[i / 27 * 3 + i % 9 / 3].0;
        peers[i] = CellSet(houses & !(1 << i));
        i += 1;
    }
    peers
};

/// Three copies of `shape`, `step` cells apart.
const fn spread(shape: u128, step: usize) -> u128 {
    shape | shape << step | shape << (2 * step)
}

/// Nine copies of `shape` in three groups: `step` apart within one, `stride` from one to the next.
const fn tile(shape: u128, step: usize, stride: usize) -> [CellSet; 9] {
    let mut houses = [CellSet::EMPTY; 9];
    let mut i = 0;
    while i < 9 {
        houses[i] = CellSet(shape << (i % 3 * step + i / 3 * stride));
        i += 1;
    }
    houses
}

impl CellSet {
    pub const EMPTY: Self = Self(0);

    /// The 20 cells that share a house with `cell`.
    #[inline]
    pub fn peers(cell: Cell) -> Self {
        PEERS[cell.slot()]
    }

    #[inline]
    pub fn first(self) -> Option<Cell> {
        if self.0 == 0 { None } else { Some(Cell(self.0.trailing_zeros() as u8)) }
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline]
    fn into_iter(self) -> Cells {
        Cells(self)
    }
}

/// The cells of a set, in order.
pub(super) struct Cells(CellSet);

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let cell = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(cell)
    }
}

macro_rules! set_operator {
    ($op:ident::$apply:ident, $op_assign:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $op for CellSet {
            type Output = Self;

            #[inline]
            fn $apply(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl $op_assign for CellSet {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$apply(other);
            }
        }
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
set_operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

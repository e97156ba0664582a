//! Sets of cells as bits, and the board's geometry in those terms.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::{Cell, Seat};

/// A set of cells: bit `n` stands for the cell with index `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CellSet(u128);

const ROWS: [CellSet; 9] = tile(0x1ff, 9, 27);
const COLUMNS: [CellSet; 9] = tile(spread(spread(1, 9), 27), 1, 3);
const BOXES: [CellSet; 9] = tile(spread(0b111, 9), 3, 27);
const BOX_CORNERS: u128 = spread(spread(1, 3), 27);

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
    pub(super) const EMPTY: Self = Self(0);
    pub(super) const ALL: Self = Self((1 << 81) - 1);

    #[inline]
    pub(super) fn of(cell: Cell) -> Self {
        Self(1 << cell.index())
    }

    /// The 20 cells that share a house with `cell`.
    #[inline]
    pub(super) fn peers(cell: Cell) -> Self {
        PEERS[cell.slot()]
    }

    /// The four rows that `seat` owns.
    #[inline]
    pub(super) fn zone(seat: Seat) -> Self {
        Self(((1 << 36) - 1) << (45 * seat.index()))
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(super) fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub(super) fn contains(self, cell: Cell) -> bool {
        !(self & Self::of(cell)).is_empty()
    }

    #[inline]
    pub(super) fn first(self) -> Option<Cell> {
        if self.0 == 0 { None } else { Some(Cell(self.0.trailing_zeros() as u8)) }
    }

    /// The cells that share a house with every one of these.
    #[inline]
    pub(super) fn seen_by_all(self) -> Self {
        self.into_iter().fold(Self::ALL, |seen, cell| seen & Self::peers(cell))
    }

    /// The cells that share a house with any of these.
    #[inline]
    pub(super) fn seen_by_any(self) -> Self {
        self.into_iter().fold(Self::EMPTY, |seen, cell| seen | Self::peers(cell))
    }

    /// The members that are the only one in a row, column or box, or `None` if a house has none.
    ///
    /// This is the solver's inner loop, so all 27 houses are counted at once: two folds gather
    /// each house's count in its first cell, and a multiplication spreads the verdict back over it.
    #[inline]
    pub(super) fn alone_in_a_house(self) -> Option<Self> {
        let cells = Count { some: self.0, many: 0 };
        let down = cells.fold(9);
        let rows = cells.fold(1).fold(3).exactly_one(COLUMNS[0].0)?.wrapping_mul(ROWS[0].0);
        let columns = down.fold(27).exactly_one(ROWS[0].0)?.wrapping_mul(COLUMNS[0].0);
        let boxes = down.fold(1).exactly_one(BOX_CORNERS)?.wrapping_mul(BOXES[0].0);
        Some(Self(self.0 & (rows | columns | boxes)))
    }
}

impl Cell {
    /// Whether `other` is another cell of the same row, column or box.
    pub(crate) fn sees(self, other: Self) -> bool {
        CellSet::peers(self).contains(other)
    }
}

/// For each cell, whether a count has reached one, and whether it has reached two.
#[derive(Clone, Copy)]
struct Count {
    some: u128,
    many: u128,
}

impl Count {
    /// Adds to each cell the counts one and two `step`s further on.
    #[inline]
    fn fold(self, step: u32) -> Self {
        let (a, b, c) = (self.some, self.some >> step, self.some >> (2 * step));
        let many = self.many | self.many >> step | self.many >> (2 * step);
        Self { some: a | b | c, many: many | (a & b) | ((a | b) & c) }
    }

    /// Those of `cells` that count one, or `None` if any counts none.
    #[inline]
    fn exactly_one(self, cells: u128) -> Option<u128> {
        if self.some & cells == cells { Some(cells & !self.many) } else { None }
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | Self::of(cell))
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

//! A grid with its pencil marks: what the solver and the grader work on.

use super::cell_set::CellSet;
use super::{Cell, Digit, Grid};

/// A set of cells for each digit. Inside the solver and grader, digits count from 0.
pub(super) type ByDigit = [CellSet; 9];

pub(super) const NOTHING: ByDigit = [CellSet::EMPTY; 9];

/// The board cannot be completed.
pub(super) struct Contradiction;

/// Where each digit is, or may still go.
#[derive(Clone, Copy)]
pub(super) struct Board {
    /// A filled cell stays in its own digit's set, so a house that a digit has left is a dead end.
    places: ByDigit,
    blanks: CellSet,
}

impl Board {
    pub(super) const EMPTY: Self = Self { places: [CellSet::ALL; 9], blanks: CellSet::ALL };

    pub(super) fn new(grid: &Grid) -> Result<Self, Contradiction> {
        let mut digits = NOTHING;
        for cell in Cell::all() {
            if let Some(digit) = grid.get(cell) {
                digits[usize::from(digit.get() - 1)] |= CellSet::of(cell);
            }
        }
        let mut board = Self::EMPTY;
        board.fill(&digits)?;
        Ok(board)
    }

    /// This solved board with only `givens` left in it.
    pub(super) fn keeping(&self, givens: CellSet) -> Self {
        let blanks = CellSet::ALL - givens;
        let mut places = self.places;
        for cells in &mut places {
            let given = *cells & givens;
            *cells = given | (blanks - given.seen_by_any());
        }
        Self { places, blanks }
    }

    pub(super) fn to_grid(self) -> Grid {
        let mut grid = Grid::EMPTY;
        for (digit, cells) in Digit::all().zip(self.places) {
            (cells - self.blanks).into_iter().for_each(|cell| grid.set(cell, digit));
        }
        grid
    }

    #[inline]
    pub(super) fn blanks(&self) -> CellSet {
        self.blanks
    }

    /// The blanks in which `digit` may go.
    #[inline]
    pub(super) fn places_for(&self, digit: usize) -> CellSet {
        self.places[digit] & self.blanks
    }

    /// The digits that `cell` holds or may hold, a bit for each.
    #[inline]
    pub(super) fn marks(&self, cell: Cell) -> u16 {
        (0..9).fold(0, |marks, digit| marks | u16::from(self.places[digit].contains(cell)) << digit)
    }

    /// The cells in which two solved boards differ.
    pub(super) fn difference(&self, other: &Self) -> CellSet {
        (0..9).fold(CellSet::EMPTY, |cells, d| cells | (self.places[d] - other.places[d]))
    }

    /// The blanks with exactly `COUNT` candidates.
    #[inline]
    pub(super) fn blanks_with<const COUNT: usize>(&self) -> CellSet {
        let mut at_least = [CellSet::EMPTY; COUNT];
        let mut more = CellSet::EMPTY;
        for &cells in &self.places {
            more |= at_least[COUNT - 1] & cells;
            for n in (1..COUNT).rev() {
                at_least[n] |= at_least[n - 1] & cells;
            }
            at_least[0] |= cells;
        }
        (at_least[COUNT - 1] - more) & self.blanks
    }

    /// Fills the blanks that have one candidate, and says whether there were any.
    pub(super) fn fill_naked_singles(&mut self) -> Result<bool, Contradiction> {
        let (mut some, mut many) = (CellSet::EMPTY, CellSet::EMPTY);
        for &cells in &self.places {
            many |= some & cells;
            some |= cells;
        }
        if some != CellSet::ALL {
            return Err(Contradiction);
        }
        let singles = self.blanks - many;
        if singles.is_empty() {
            return Ok(false);
        }
        for cells in &mut self.places {
            let filled = *cells & singles;
            let seen = filled.seen_by_any();
            if !(seen & filled).is_empty() {
                return Err(Contradiction);
            }
            *cells -= seen;
        }
        self.blanks -= singles;
        Ok(true)
    }

    /// Fills the blanks that are a digit's only place in a house, and says whether there were any.
    pub(super) fn fill_hidden_singles(&mut self) -> Result<bool, Contradiction> {
        let mut singles = self.places;
        for cells in &mut singles {
            *cells = cells.alone_in_a_house().ok_or(Contradiction)? & self.blanks;
        }
        if singles == NOTHING {
            return Ok(false);
        }
        self.fill(&singles).map(|()| true)
    }

    /// Writes `digit`, which must be one of its candidates, in `cell`.
    pub(super) fn place(&mut self, cell: Cell, digit: usize) {
        let here = CellSet::of(cell);
        self.places.iter_mut().for_each(|cells| *cells -= here);
        self.places[digit] = (self.places[digit] - CellSet::peers(cell)) | here;
        self.blanks -= here;
    }

    /// Rules `digit` out of those of `cells` that are blank, and says whether that was news.
    pub(super) fn rule_out(&mut self, cells: CellSet, digit: usize) -> bool {
        let struck = cells & self.places_for(digit);
        self.places[digit] -= struck;
        !struck.is_empty()
    }

    fn fill(&mut self, digits: &ByDigit) -> Result<(), Contradiction> {
        for (digit, &cells) in digits.iter().enumerate() {
            for cell in cells {
                if !self.places[digit].contains(cell) {
                    return Err(Contradiction);
                }
                self.place(cell, digit);
            }
        }
        Ok(())
    }
}

//! A puzzle's stored form: 41 bytes of solution, two digits a byte, then a bit for each given.

use super::{Cell, Digit, Grid, Puzzle};

const SOLUTION_BYTES: usize = 41;

impl Puzzle {
    /// The puzzle and its solution in 52 bytes.
    pub(crate) fn to_bytes(&self) -> [u8; 52] {
        let mut bytes = [0; 52];
        for cell in Cell::all() {
            let i = cell.slot();
            bytes[i / 2] |= self.solution.get(cell).map_or(0, Digit::get) << (i % 2 * 4);
            bytes[SOLUTION_BYTES + i / 8] |= u8::from(self.givens.get(cell).is_some()) << (i % 8);
        }
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. Refuses a wrong length, stray bits, a
    /// solution that breaks the rules of Sudoku, and blanks that the two zones do not share equally.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let bytes: &[u8; 52] = bytes.try_into().ok()?;
        let mut puzzle = Self { givens: Grid::EMPTY, solution: Grid::EMPTY };
        for cell in Cell::all() {
            let i = cell.slot();
            let digit = Digit::new((bytes[i / 2] >> (i % 2 * 4)) & 0xf)?;
            puzzle.solution.set(cell, digit);
            if bytes[SOLUTION_BYTES + i / 8] & (1 << (i % 8)) != 0 {
                puzzle.givens.set(cell, digit);
            }
        }
        let sound = puzzle.solution.is_solved() && puzzle.splits_evenly();
        (sound && puzzle.to_bytes() == *bytes).then_some(puzzle)
    }
}

//! Sudoku puzzles: the grid, a solver, a technique grader and a generator.
//!
//! ```
//! use parlor_rules::Difficulty;
//! use parlor_sudoku::rules::puzzle::{Puzzle, Seat, grade, solve};
//! use rand::{SeedableRng, rngs::StdRng};
//!
//! let puzzle = Puzzle::generate(Difficulty::Hard, &mut StdRng::seed_from_u64(1));
//!
//! assert_eq!(puzzle.blanks(Seat::One).count(), 25);
//! assert_eq!(solve(puzzle.givens()), Ok(*puzzle.solution()));
//! assert_eq!(grade(puzzle.givens()).unwrap().level(), Difficulty::Hard);
//! ```

mod board;
mod cell;
mod cell_set;
mod generator;
mod grader;
mod grid;
mod packing;
mod seat;
mod solver;
mod technique;
#[cfg(test)]
mod tests;

pub use cell::{Cell, Digit};
pub use grader::{Grade, grade};
pub use grid::{Grid, ParseGridError};
pub use seat::Seat;
pub use solver::{SolveError, solve};
pub use technique::Technique;

use parlor_rules::Difficulty;

/// How many cells each player has to fill.
pub const fn blanks_per_zone(difficulty: Difficulty) -> u8 {
    match difficulty {
        Difficulty::Easy => 18,
        Difficulty::Medium => 22,
        Difficulty::Hard => 25,
        Difficulty::Expert => 26,
    }
}

/// A board for two, with its one solution: row 4 is given, and the zones have equal blanks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    givens: Grid,
    solution: Grid,
}

impl Puzzle {
    /// The board as the match starts.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The board with every cell filled.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// The cells that `seat` has to fill, row by row.
    pub fn blanks(&self, seat: Seat) -> impl Iterator<Item = Cell> + Clone + use<> {
        let givens = self.givens;
        Cell::all().filter(move |&cell| seat.owns(cell) && givens.get(cell).is_none())
    }

    /// Whether there are blanks, and each zone has half of them.
    fn splits_evenly(&self) -> bool {
        let blanks = Cell::all().filter(|&cell| self.givens.get(cell).is_none()).count();
        blanks > 0 && Seat::ALL.iter().all(|&seat| self.blanks(seat).count() * 2 == blanks)
    }
}

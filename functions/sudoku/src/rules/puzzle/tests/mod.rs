mod generator;
mod grader;
mod plain;
mod reference;
mod solver;
mod storage;

use parlor_rules::Difficulty;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{Cell, Grid, Puzzle, solve};

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

fn puzzles(difficulty: Difficulty, count: usize) -> impl Iterator<Item = Puzzle> {
    let mut rng = rng(difficulty as u64);
    (0..count).map(move |_| Puzzle::generate(difficulty, &mut rng))
}

/// A puzzle of any difficulty and shape from which no given can be taken, and its solution.
fn minimal_puzzle(seed: u64) -> (Grid, Grid) {
    let mut rng = rng(seed);
    let solution = *Puzzle::generate(Difficulty::Easy, &mut rng).solution();
    let mut cells: Vec<_> = Cell::all().collect();
    cells.shuffle(&mut rng);
    let mut grid = solution;
    for cell in cells {
        grid.set(cell, None);
        if solve(&grid).is_err() {
            grid.set(cell, solution.get(cell));
        }
    }
    (grid, solution)
}

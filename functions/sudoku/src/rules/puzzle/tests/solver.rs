use rand::seq::IteratorRandom;

use super::{minimal_puzzle, plain, rng};
use crate::rules::puzzle::{Cell, Digit, Grid, SolveError, grade, solve};

#[test]
fn the_fast_solver_agrees_with_the_plain_one_on_sound_and_spoiled_grids() {
    let mut rng = rng(1);
    let mut verdicts = Vec::new();
    for seed in 0..100 {
        let (mut grid, _) = minimal_puzzle(seed);
        for _ in 0..3 {
            let verdict = solve(&grid);
            assert_eq!(verdict, plain::solve(&grid), "{grid}");
            assert!(verdict.is_ok() || grade(&grid).is_none(), "{grid} is graded");
            verdicts.push(verdict.err());

            let cell = Cell::all().choose(&mut rng).unwrap();
            let plausible = grid.candidates(cell).choose(&mut rng);
            grid.set(cell, plausible.filter(|_| grid.get(cell).is_none()));
        }
    }
    for verdict in [None, Some(SolveError::NoSolution), Some(SolveError::ManySolutions)] {
        assert!(verdicts.iter().filter(|&&seen| seen == verdict).count() > 20, "{verdict:?}");
    }
}

#[test]
fn an_empty_grid_has_many_solutions_and_a_full_one_is_its_own() {
    let (_, full) = minimal_puzzle(0);
    assert_eq!(solve(&Grid::EMPTY), Err(SolveError::ManySolutions));
    assert_eq!(solve(&full), Ok(full));
}

#[test]
fn a_digit_given_twice_in_a_house_leaves_no_solution() {
    for (row, col) in [(0, 8), (8, 0), (2, 2)] {
        let mut grid = Grid::EMPTY;
        grid.set(Cell::new(0, 0).unwrap(), Digit::new(5));
        grid.set(Cell::new(row, col).unwrap(), Digit::new(5));
        assert_eq!(solve(&grid), Err(SolveError::NoSolution));
        assert_eq!(grade(&grid), None);
    }
}

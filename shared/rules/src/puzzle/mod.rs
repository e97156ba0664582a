//! Sudoku puzzles: the grid, a solver, a technique grader and a generator.

//! Tests of sudoku.

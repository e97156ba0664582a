//! Sudoku Duo.

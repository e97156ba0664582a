//! A backtracking solver that fills singles between guesses.

use std::ops::ControlFlow;

use super::board::{Board, Contradiction};
use super::cell_set::CellSet;
use super::{Cell, Grid};

/// Why a grid is not a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    #[error("the grid has no solution")]
    NoSolution,
    #[error("the grid has more than one solution")]
    ManySolutions,
}

/// The one solution of `grid`.
pub fn solve(grid: &Grid) -> Result<Grid, SolveError> {
    let board = Board::new(grid).map_err(|Contradiction| SolveError::NoSolution)?;
    let mut first = None;
    let second = search(board, &mut |_, marks| marks, &mut |solution| {
        first.replace(solution).map_or(ControlFlow::Continue(()), ControlFlow::Break)
    });
    if second.is_break() {
        return Err(SolveError::ManySolutions);
    }
    first.map(Board::to_grid).ok_or(SolveError::NoSolution)
}

/// Any solution of `board`. At each guess, `prefer` is given the cell and its candidates, and
/// returns the digits to try first.
pub(super) fn any_solution(
    board: Board,
    mut prefer: impl FnMut(Cell, u16) -> u16,
) -> Option<Board> {
    search(board, &mut prefer, &mut ControlFlow::Break).break_value()
}

/// Hands each solution to `found` until that breaks.
fn search(
    mut board: Board,
    prefer: &mut impl FnMut(Cell, u16) -> u16,
    found: &mut impl FnMut(Board) -> ControlFlow<Board>,
) -> ControlFlow<Board> {
    while fill_singles(&mut board).is_ok() {
        let Some(cell) = tightest_blank(&board) else { return found(board) };
        let marks = board.marks(cell);
        let preferred = marks & prefer(cell, marks);
        let digit = if preferred == 0 { marks } else { preferred }.trailing_zeros() as usize;
        let mut guessed = board;
        guessed.place(cell, digit);
        search(guessed, prefer, found)?;
        board.rule_out(CellSet::of(cell), digit);
    }
    ControlFlow::Continue(())
}

fn fill_singles(board: &mut Board) -> Result<(), Contradiction> {
    while board.fill_naked_singles()? || board.fill_hidden_singles()? {}
    Ok(())
}

/// A blank with few candidates, so that a wrong guess wastes little.
fn tightest_blank(board: &Board) -> Option<Cell> {
    let pair = board.blanks_with::<2>().first();
    pair.or_else(|| board.blanks_with::<3>().first()).or_else(|| board.blanks().first())
}

use std::collections::BTreeSet;

use parlor_rules::Difficulty;
use strum::VariantArray;

use super::{minimal_puzzle, plain, puzzles};
use crate::rules::puzzle::{Cell, Grid, Seat, Technique, board::Board, cell_set::CellSet, grade};

fn cells(places: &[(u8, u8)]) -> CellSet {
    places.iter().map(|&(row, col)| Cell::new(row, col).unwrap()).collect()
}

fn row(row: u8) -> CellSet {
    Cell::all().filter(|cell| cell.row() == row).collect()
}

fn column(col: u8) -> CellSet {
    Cell::all().filter(|cell| cell.col() == col).collect()
}

/// An empty board on which the named cells have only the named candidates.
fn board_with(marks: &[((u8, u8), &[usize])]) -> Board {
    let mut board = Board::EMPTY;
    for &(place, digits) in marks {
        for digit in (0..9).filter(|digit| !digits.contains(digit)) {
            board.rule_out(cells(&[place]), digit);
        }
    }
    board
}

/// The cells from which `technique` strikes `digit`.
fn struck(technique: Technique, before: Board, digit: usize) -> CellSet {
    let mut after = before;
    assert!(technique.apply(&mut after).is_ok());
    before.places_for(digit) - after.places_for(digit)
}

#[test]
fn a_triple_need_not_have_all_three_digits_in_each_cell() {
    let board = board_with(&[((0, 0), &[0, 1]), ((0, 3), &[1, 2]), ((0, 6), &[0, 2])]);
    assert_eq!(struck(Technique::Pair, board, 0), CellSet::EMPTY);
    assert_eq!(struck(Technique::Triple, board, 0), row(0) - cells(&[(0, 0), (0, 3), (0, 6)]));
}

#[test]
fn a_hidden_triple_clears_its_cells_of_other_digits() {
    let (mut board, triple) = (Board::EMPTY, cells(&[(0, 0), (0, 3), (0, 6)]));
    for digit in 0..3 {
        board.rule_out(row(0) - triple, digit);
    }
    assert_eq!(struck(Technique::Triple, board, 8), triple);
}

#[test]
fn fish_of_each_size_clear_their_columns() {
    for lines in [&[0, 4][..], &[0, 4, 8], &[0, 2, 4, 8]] {
        let rows = lines.iter().fold(CellSet::EMPTY, |cells, &n| cells | row(n));
        let columns = lines.iter().fold(CellSet::EMPTY, |cells, &n| cells | column(n));
        let mut board = Board::EMPTY;
        board.rule_out(rows - columns, 0);
        assert_eq!(struck(Technique::Fish, board, 0), columns - rows);
    }
}

#[test]
fn wings_strike_the_cells_that_see_every_place_of_the_shared_digit() {
    let xy = board_with(&[((0, 0), &[0, 1]), ((0, 4), &[0, 2]), ((4, 0), &[1, 2])]);
    assert_eq!(struck(Technique::Wing, xy, 2), cells(&[(4, 4)]));

    let xyz = board_with(&[((0, 0), &[0, 1, 2]), ((0, 4), &[0, 2]), ((1, 1), &[1, 2])]);
    assert_eq!(struck(Technique::Wing, xyz, 2), cells(&[(0, 1), (0, 2)]));
}

#[test]
fn colouring_strikes_a_cell_that_sees_both_colours_and_a_colour_that_sees_itself() {
    let mut trap = Board::EMPTY;
    let chain = cells(&[(0, 0), (0, 4), (4, 4), (4, 1)]);
    trap.rule_out((row(0) | column(4) | row(4)) - chain, 0);
    assert_eq!(struck(Technique::Colouring, trap, 0), cells(&[(1, 1), (2, 1), (3, 0), (5, 0)]));

    let mut wrap = trap;
    wrap.rule_out(column(1) - cells(&[(4, 1), (1, 1)]), 0);
    let wrong_colour = cells(&[(0, 0), (4, 4), (1, 1)]);
    assert_eq!(struck(Technique::Colouring, wrap, 0) & (chain | wrong_colour), wrong_colour);
}

#[test]
fn no_technique_ever_strikes_the_right_digit() {
    let mut useful = BTreeSet::new();
    for seed in 0..300 {
        let (grid, solution) = minimal_puzzle(seed);
        let mut board = Board::new(&grid).ok().unwrap();
        // Every technique is tried on every position, not only when the easier ones fail.
        while let Some(next) =
            Technique::VARIANTS.iter().copied().rev().fold(None, |easiest, technique| {
                let mut next = board;
                if !technique.apply(&mut next).ok().unwrap() {
                    return easiest;
                }
                useful.insert(technique);
                for cell in Cell::all() {
                    let right = 1 << (solution.get(cell).unwrap().get() - 1);
                    assert_ne!(next.marks(cell) & right, 0, "{technique:?} on {grid}");
                }
                Some(next)
            })
        {
            board = next;
        }
    }
    assert_eq!(useful, Technique::VARIANTS.iter().copied().collect::<BTreeSet<_>>());
}

#[test]
fn the_grader_agrees_with_the_plain_one_up_to_hard() {
    for seed in 0..300 {
        let (grid, _) = minimal_puzzle(seed);
        let level = grade(&grid).map(|grade| grade.level());
        assert_eq!(level.filter(|&level| level <= Difficulty::Hard), plain::level(&grid), "{grid}");
    }
}

#[test]
fn turning_the_board_round_swaps_the_zones_efforts() {
    for puzzle in Difficulty::ALL.into_iter().flat_map(|difficulty| puzzles(difficulty, 25)) {
        let turned: String = puzzle.givens().to_string().chars().rev().collect();
        let turned = grade(&turned.parse::<Grid>().unwrap()).unwrap();
        let upright = grade(puzzle.givens()).unwrap();
        for seat in Seat::ALL {
            assert_eq!(upright.effort(seat), turned.effort(seat.other()));
        }
    }
}

#[test]
fn a_puzzle_with_one_zone_nearly_given_away_is_unbalanced() {
    let puzzle = puzzles(Difficulty::Easy, 1).next().unwrap();
    let mut grid = *puzzle.givens();
    puzzle.blanks(Seat::One).skip(3).for_each(|cell| grid.set(cell, puzzle.solution().get(cell)));

    let grade = grade(&grid).unwrap();
    assert!(grade.effort(Seat::One) < grade.effort(Seat::Two));
    assert!(!grade.is_balanced());
}

use parlor_rules::Difficulty;

use super::puzzles;
use crate::rules::puzzle::{Cell, Digit, Grid, ParseGridError, Puzzle};

#[test]
fn a_puzzle_survives_packing_and_its_grid_survives_printing() {
    for puzzle in Difficulty::ALL.into_iter().flat_map(|difficulty| puzzles(difficulty, 5)) {
        assert_eq!(puzzle.givens().to_string().parse(), Ok(*puzzle.givens()));
        assert_eq!(Puzzle::from_bytes(&puzzle.to_bytes()), Some(puzzle));
    }
}

#[test]
fn any_flipped_bit_or_wrong_length_is_refused() {
    let bytes = puzzles(Difficulty::Medium, 1).next().unwrap().to_bytes();
    for bit in 0..bytes.len() * 8 {
        let mut damaged = bytes;
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(Puzzle::from_bytes(&damaged), None, "bit {bit}");
    }
    assert_eq!(Puzzle::from_bytes(&bytes[..51]), None);
    assert_eq!(Puzzle::from_bytes(&[&bytes[..], &[0]].concat()), None);
}

#[test]
fn only_81_digits_or_dots_make_a_grid() {
    assert_eq!(".".repeat(81).parse(), Ok(Grid::EMPTY));
    for text in [String::new(), "0".repeat(80), "0".repeat(82), "x".repeat(81), "€".repeat(27)] {
        assert_eq!(text.parse::<Grid>(), Err(ParseGridError));
    }
}

#[test]
fn cells_and_digits_off_the_board_cannot_be_made() {
    assert_eq!([Cell::new(9, 0), Cell::new(0, 9), Cell::new(255, 255)], [None; 3]);
    assert_eq!([Cell::from_index(80), Cell::from_index(81)], [Cell::new(8, 8), None]);
    assert_eq!([Digit::new(0), Digit::new(10)], [None; 2]);
}

//! Pairs, triples and fish, which are one argument made about different tables.
//!
//! Take a 9 × 9 table in which each line must end up with one mark, and so must each column. If
//! `n` lines have all their marks in `n` columns, no other line can use those columns. With cells
//! against digits that is a naked subset, and a hidden one when transposed. With one digit's rows
//! against its columns it is a fish.

use std::ops::RangeInclusive;

use crate::rules::puzzle::{
    Cell,
    board::{Board, ByDigit, NOTHING},
    cell_set::{CellSet, HOUSES},
};

/// Nine lines, each with a bit for every marked column.
type Table = [u16; 9];

/// What naked and hidden subsets of `size` cells rule out.
pub(super) fn in_houses(board: &Board, size: u32) -> ByDigit {
    let mut marks = [0; 81];
    for digit in 0..9 {
        board.places_for(digit).into_iter().for_each(|cell| marks[cell.slot()] |= 1 << digit);
    }
    let mut ruled_out = NOTHING;
    for &house in &HOUSES {
        let blanks = house & board.blanks();
        // With fewer, the one blank outside the subset would be a single.
        if blanks.len() < size + 2 {
            continue;
        }
        let mut table = [0; 9];
        table.iter_mut().zip(blanks).for_each(|(line, cell)| *line = marks[cell.slot()]);
        for (digits, cell) in crowded_out(&table, size..=size).into_iter().zip(blanks) {
            bits(digits).for_each(|digit| ruled_out[digit] |= CellSet::of(cell));
        }
    }
    ruled_out
}

/// What fish of two to four lines rule out.
pub(super) fn fish(board: &Board) -> ByDigit {
    std::array::from_fn(|digit| {
        let places = board.places_for(digit);
        let (row, column) = (|cell: Cell| usize::from(cell.row()), |cell: Cell| 1 << cell.col());
        let mut table = [0; 9];
        places.into_iter().for_each(|cell| table[row(cell)] |= column(cell));
        let lost = crowded_out(&table, 2..=4);
        places.into_iter().filter(|&cell| lost[row(cell)] & column(cell) != 0).collect()
    })
}

/// The marks lost to groups of lines, or of columns, with one of `sizes`.
fn crowded_out(table: &Table, sizes: RangeInclusive<u32>) -> Table {
    let transposed = transpose(table);
    let (mut by_lines, mut by_columns) = ([0; 9], [0; 9]);
    for size in sizes {
        grow_group(table, size, 0, 0, &mut by_lines);
        grow_group(&transposed, size, 0, 0, &mut by_columns);
    }
    let by_columns = transpose(&by_columns);
    std::array::from_fn(|line| by_lines[line] | by_columns[line])
}

/// Adds later lines to the group `lines`, whose marks lie in `columns`, until it has `size`.
fn grow_group(table: &Table, size: u32, lines: u16, columns: u16, lost: &mut Table) {
    if lines.count_ones() == size {
        bits(0x1ff & !lines).for_each(|line| lost[line] |= table[line] & columns);
        return;
    }
    let next = (u16::BITS - lines.leading_zeros()) as usize;
    for (line, &marks) in table.iter().enumerate().skip(next) {
        if marks != 0 && (columns | marks).count_ones() <= size {
            grow_group(table, size, lines | 1 << line, columns | marks, lost);
        }
    }
}

fn transpose(table: &Table) -> Table {
    let mut transposed = [0; 9];
    for (line, &marks) in table.iter().enumerate() {
        bits(marks).for_each(|column| transposed[column] |= 1 << line);
    }
    transposed
}

/// The positions of the bits that are set.
#[inline]
fn bits(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

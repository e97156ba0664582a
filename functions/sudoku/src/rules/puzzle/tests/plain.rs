//! A slow solver and grader that share no code with the real ones, to check them against.

use std::sync::LazyLock;

use parlor_rules::Difficulty;

use crate::rules::puzzle::{Grid, SolveError};

static HOUSES: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| {
    let kinds: [fn(usize) -> usize; 3] = [|i| i / 9, |i| i % 9, |i| i / 27 * 3 + i % 9 / 3];
    let house = |kind: fn(usize) -> usize, n| (0..81).filter(|&i| kind(i) == n).collect();
    kinds.into_iter().flat_map(|kind| (0..9).map(move |n| house(kind, n))).collect()
});

static PEERS: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| {
    let sees = |a, b| a != b && HOUSES.iter().any(|house| house.contains(&a) && house.contains(&b));
    (0..81).map(|a| (0..81).filter(|&b| sees(a, b)).collect()).collect()
});

/// Bit `n` is set if no peer of `cell` holds `n`.
fn free_digits(cells: &[u8], cell: usize) -> u16 {
    PEERS[cell].iter().fold(0x3fe, |free, &peer| free & !(1 << cells[peer]))
}

pub(super) fn solve(grid: &Grid) -> Result<Grid, SolveError> {
    let mut cells = grid.rows().concat();
    let mut found = Vec::new();
    if (0..81).all(|i| cells[i] == 0 || free_digits(&cells, i) & (1 << cells[i]) != 0) {
        backtrack(&mut cells, &mut found);
    }
    match found[..] {
        [] => Err(SolveError::NoSolution),
        [solution] => Ok(solution),
        _ => Err(SolveError::ManySolutions),
    }
}

fn backtrack(cells: &mut [u8], found: &mut Vec<Grid>) {
    let blanks = (0..81).filter(|&i| cells[i] == 0).map(|i| (i, free_digits(cells, i)));
    let Some((cell, free)) = blanks.min_by_key(|(_, free)| free.count_ones()) else {
        return found.push(cells.iter().map(u8::to_string).collect::<String>().parse().unwrap());
    };
    for digit in 1..=9 {
        if free & (1 << digit) != 0 && found.len() < 2 {
            cells[cell] = digit;
            backtrack(cells, found);
            cells[cell] = 0;
        }
    }
}

/// The lowest difficulty up to hard that solves `grid`, if one does.
pub(super) fn level(grid: &Grid) -> Option<Difficulty> {
    let cells = grid.rows().concat();
    let mut marks: Vec<u16> = cells.iter().map(|&n| if n == 0 { 0x3fe } else { 1 << n }).collect();
    [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].into_iter().find(|&level| {
        loop {
            let before = marks.clone();
            for house in HOUSES.iter() {
                naked(&mut marks, house, 1);
                if level >= Difficulty::Medium {
                    (1..=9).for_each(|n| hidden(&mut marks, house, 1 << n));
                }
                if level >= Difficulty::Hard {
                    naked(&mut marks, house, 2);
                    for n in 1..=9 {
                        (1..n).for_each(|m| hidden(&mut marks, house, 1 << n | 1 << m));
                        locked(&mut marks, house, 1 << n);
                    }
                }
            }
            if marks == before {
                return marks.iter().all(|digits| digits.count_ones() == 1);
            }
        }
    })
}

fn naked(marks: &mut [u16], house: &[usize], size: usize) {
    for &cell in house {
        let digits = marks[cell];
        if digits.count_ones() as usize == size
            && house.iter().filter(|&&i| marks[i] == digits).count() == size
        {
            for &other in house {
                if marks[other] != digits {
                    marks[other] &= !digits;
                }
            }
        }
    }
}

fn hidden(marks: &mut [u16], house: &[usize], digits: u16) {
    if house.iter().filter(|&&i| marks[i] & digits != 0).count() == digits.count_ones() as usize {
        for &cell in house {
            if marks[cell] & digits != 0 {
                marks[cell] &= digits;
            }
        }
    }
}

fn locked(marks: &mut [u16], house: &[usize], digit: u16) {
    let places: Vec<_> = house.iter().filter(|&&i| marks[i] & digit != 0).collect();
    if places.len() > 1 {
        for other in HOUSES.iter().filter(|other| places.iter().all(|i| other.contains(i))) {
            other.iter().filter(|i| !house.contains(i)).for_each(|&i| marks[i] &= !digit);
        }
    }
}

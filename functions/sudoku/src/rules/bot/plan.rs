//! Which cells a bot plays, in what order, and when.

use chrono::TimeDelta;
use rand::{Rng, RngExt, seq::IteratorRandom};

use super::Personality;
use crate::rules::{
    FATAL_ERROR, PlannedMove,
    puzzle::{Cell, Digit, Puzzle, Seat},
};

/// The chance of a wrong digit in a cell, for a ranked bot and a new practice bot.
pub(super) const USUAL_ERROR_PROBABILITY: f64 = 0.05;
pub(super) const MAX_ERROR_PROBABILITY: f64 = 0.15;

pub(super) const SHORTEST_DELAY: f64 = 0.5;
/// Short enough that a bot always moves before its match would be abandoned.
const LONGEST_DELAY: f64 = 280.0;

/// How a bot plays one match.
pub(super) struct Style {
    /// Its average, with the time spent on wrong digits counted in.
    pub seconds_a_cell: f64,
    pub error_probability: f64,
    pub personality: Personality,
}

/// How hard a cell looks, from its number of candidates.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    One,
    Few,
    Many,
}

/// A cell that the bot has still to fill, with a bit for each of its candidates.
struct Blank {
    cell: Cell,
    answer: Digit,
    candidates: u16,
}

impl Style {
    pub(super) fn plan(&self, puzzle: &Puzzle, seat: Seat, rng: &mut impl Rng) -> Vec<PlannedMove> {
        let blanks = Blank::all(puzzle, seat);
        let seconds = self.seconds_a_cell * blanks.len() as f64;
        let tries = self.tries(blanks, rng);

        // Puzzles differ in their mix of classes, and the bot's average must not.
        let pace = seconds / tries.iter().map(|(class, ..)| class.delay()).sum::<f64>();
        let jitter = self.personality.jitter();
        let mut after = TimeDelta::zero();
        let schedule = |(class, cell, digit): (Class, Cell, Digit)| {
            let delay = class.delay() * pace * rng.random_range(1.0 - jitter..1.0 + jitter);
            // Whole tenths of a second keep a stored plan small.
            let tenths = (delay.clamp(SHORTEST_DELAY, LONGEST_DELAY) * 10.0).round();
            after += TimeDelta::milliseconds(tenths as i64 * 100);
            PlannedMove { after, cell, digit }
        };
        tries.into_iter().map(schedule).collect()
    }

    fn tries(&self, mut blanks: Vec<Blank>, rng: &mut impl Rng) -> Vec<(Class, Cell, Digit)> {
        let error_probability =
            (self.error_probability * self.personality.carelessness()).min(MAX_ERROR_PROBABILITY);
        let mut errors = 0;
        let mut tries = Vec::with_capacity(blanks.len() + FATAL_ERROR);
        while let Some(blank) = take_next(&mut blanks, rng) {
            if errors + 1 < FATAL_ERROR && rng.random::<f64>() < error_probability {
                errors += 1;
                tries
                    .extend(blank.wrong_digit(rng).map(|digit| (blank.class(), blank.cell, digit)));
            }
            tries.push((blank.class(), blank.cell, blank.answer));
            for other in &mut blanks {
                if other.cell.sees(blank.cell) {
                    other.candidates &= !bit(blank.answer);
                }
            }
        }
        tries
    }
}

/// Draws a class, and takes a cell of it, or else of the easiest class that has one.
fn take_next(blanks: &mut Vec<Blank>, rng: &mut impl Rng) -> Option<Blank> {
    let drawn = match rng.random_range(0..10) {
        0..7 => Class::One,
        7..9 => Class::Few,
        _ => Class::Many,
    };
    let index = [drawn, Class::One, Class::Few, Class::Many].into_iter().find_map(|class| {
        let mut members = (0..blanks.len()).filter(|&index| blanks[index].class() == class);
        let count = members.clone().count();
        members.nth(rng.random_range(0..count.max(1)))
    })?;
    Some(blanks.swap_remove(index))
}

impl Class {
    /// In seconds, before the bot's pace is applied.
    fn delay(self) -> f64 {
        match self {
            Self::One => 1.5,
            Self::Few => 3.0,
            Self::Many => 5.0,
        }
    }
}

impl Blank {
    fn all(puzzle: &Puzzle, seat: Seat) -> Vec<Self> {
        let blank = |cell| {
            let candidates = puzzle.givens().candidates(cell).map(bit).sum();
            Some(Self { cell, answer: puzzle.solution().get(cell)?, candidates })
        };
        puzzle.blanks(seat).filter_map(blank).collect()
    }

    fn class(&self) -> Class {
        match self.candidates.count_ones() {
            0..=1 => Class::One,
            2..=4 => Class::Few,
            _ => Class::Many,
        }
    }

    /// A plausible mistake where there is one, and otherwise any.
    fn wrong_digit(&self, rng: &mut impl Rng) -> Option<Digit> {
        let wrong = Digit::all().filter(|&digit| digit != self.answer);
        let plausible = wrong.clone().filter(|&digit| self.candidates & bit(digit) != 0);
        plausible.choose(rng).or_else(|| wrong.choose(rng))
    }
}

fn bit(digit: Digit) -> u16 {
    1 << digit.get()
}

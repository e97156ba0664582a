//! Makes puzzles by a directed search.
//!
//! Most grids with 50 blanks fall to singles, so drawing grids until one is hard enough is slow.
//! Instead one random solution is dug to the right number of blanks, and then its givens are moved
//! one at a time, always keeping the solution unique, towards the grade that was asked for.

use parlor_rules::Difficulty;
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Cell, Puzzle, Seat, blanks_per_zone, board::Board, cell_set::CellSet, grader::grade_up_to,
    solver::any_solution,
};

/// A few solutions have no good puzzle within reach, and starting over bounds the time they cost.
const STEPS_PER_SOLUTION: u32 = 1000;

/// One step away from the wanted grade in this many is taken anyway, to get out of dead ends.
const DETOUR_ODDS: u32 = 20;

impl Puzzle {
    /// A new puzzle with one solution, in which each zone has the blanks of `difficulty`, needs
    /// its techniques and no harder ones, and is balanced against the other.
    pub fn generate(difficulty: Difficulty, rng: &mut impl Rng) -> Self {
        // The search draws thousands of numbers, none of them secret. A concrete generator also
        // keeps it compiled in this crate, which is optimised even in debug builds.
        generate(difficulty, &mut Xoshiro256PlusPlus::from_rng(rng))
    }
}

fn generate(difficulty: Difficulty, rng: &mut Xoshiro256PlusPlus) -> Puzzle {
    loop {
        if let Some(puzzle) = Search::start(difficulty, rng).and_then(Search::run) {
            return puzzle;
        }
    }
}

/// A walk over the sets of givens that have one particular solution and no other.
struct Search<'a> {
    difficulty: Difficulty,
    rng: &'a mut Xoshiro256PlusPlus,
    solution: Board,
    givens: CellSet,
    /// Where each rival solution met so far differs from ours. Every one must keep a given, which
    /// settles most steps without the solver.
    rivals: Vec<CellSet>,
}

impl<'a> Search<'a> {
    fn start(difficulty: Difficulty, rng: &'a mut Xoshiro256PlusPlus) -> Option<Self> {
        let solution = any_solution(Board::EMPTY, |_, marks| drop_some_low_bits(marks, rng))?;
        Some(Self { difficulty, rng, solution, givens: CellSet::ALL, rivals: Vec::new() })
    }

    fn run(mut self) -> Option<Puzzle> {
        let mut distance = u8::MAX;
        for _ in 0..STEPS_PER_SOLUTION {
            let Some(givens) = self.step() else { continue };
            let new_distance = self.distance(givens);
            if new_distance == 0 {
                let givens = self.solution.keeping(givens).to_grid();
                return Some(Puzzle { givens, solution: self.solution.to_grid() });
            }
            if new_distance <= distance || self.rng.random_ratio(1, DETOUR_ODDS) {
                (self.givens, distance) = (givens, new_distance);
            }
        }
        None
    }

    /// Takes a given away. If its zone has blanks enough, or the solution is no longer unique,
    /// gives another cell of that zone in exchange; `None` if no cell will do.
    fn step(&mut self) -> Option<CellSet> {
        let missing = Seat::ALL.map(|seat| self.missing_blanks(self.givens, seat));
        let first =
            if missing[0] == missing[1] { self.rng.random() } else { missing[0] > missing[1] };
        let seat = if first { Seat::One } else { Seat::Two };
        let zone = CellSet::zone(seat);

        let taken = self.pick(self.givens & zone)?;
        let rest = self.givens - CellSet::of(taken);
        if missing[seat.index()] > 0 && self.stays_unique(rest, taken) {
            return Some(rest);
        }
        loop {
            let open_rivals = self.rivals.iter().filter(|&&rival| (rival & rest).is_empty());
            let options = open_rivals.fold(zone - self.givens, |options, &rival| options & rival);
            let givens = rest | CellSet::of(self.pick(options)?);
            if self.stays_unique(givens, taken) {
                return Some(givens);
            }
        }
    }

    /// Whether `givens` has one solution, knowing that it would have with `taken` given too. A
    /// rival must then differ at `taken`, so one search for a solution that does is enough.
    fn stays_unique(&mut self, givens: CellSet, taken: Cell) -> bool {
        if self.rivals.iter().any(|&rival| (rival & givens).is_empty()) {
            return false;
        }
        let mut board = self.solution.keeping(givens);
        board.rule_out(CellSet::of(taken), self.solution.marks(taken).trailing_zeros() as usize);
        // A rival close to our solution differs in few cells, and so rules out more steps.
        let rival = any_solution(board, |cell, _| self.solution.marks(cell));
        self.rivals.extend(rival.map(|rival| rival.difference(&self.solution)));
        rival.is_none()
    }

    /// How far `givens` is from what was asked for, with 0 for a finished puzzle.
    fn distance(&self, givens: CellSet) -> u8 {
        if Seat::ALL.iter().any(|&seat| self.missing_blanks(givens, seat) > 0) {
            return u8::MAX;
        }
        // A puzzle that is too hard is usually one given away from being right.
        let Some(grade) = grade_up_to(self.solution.keeping(givens), self.difficulty) else {
            return 2;
        };
        let level = grade.zone_level(Seat::One).min(grade.zone_level(Seat::Two));
        match self.difficulty as u8 - level as u8 {
            0 => u8::from(!grade.is_balanced()),
            levels_short => 2 + levels_short,
        }
    }

    fn missing_blanks(&self, givens: CellSet, seat: Seat) -> u32 {
        u32::from(blanks_per_zone(self.difficulty)) - (CellSet::zone(seat) - givens).len()
    }

    fn pick(&mut self, cells: CellSet) -> Option<Cell> {
        cells.into_iter().nth(self.rng.random_range(0..cells.len().max(1)) as usize)
    }
}

/// Clears a random number of the low bits of `marks`, so that each is as likely to be the lowest.
fn drop_some_low_bits(marks: u16, rng: &mut impl Rng) -> u16 {
    (0..rng.random_range(0..marks.count_ones())).fold(marks, |marks, _| marks & (marks - 1))
}

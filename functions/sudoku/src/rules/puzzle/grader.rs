//! Solves as a person would, to learn how hard a puzzle is for each seat.

use parlor_rules::Difficulty;
use strum::VariantArray;

use super::{Grid, Seat, Technique, board::Board, cell_set::CellSet};

/// What it takes to solve a puzzle without guessing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade {
    hardest: Technique,
    zones: [ZoneGrade; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ZoneGrade {
    hardest: Technique,
    effort: u32,
}

/// Grades `grid` in rounds, each of which applies the easiest technique that gets anywhere.
///
/// `None` means that the techniques do not solve it: it needs more, or has no solution, or has
/// several. So a grade also proves that the solution is unique.
pub fn grade(grid: &Grid) -> Option<Grade> {
    grade_up_to(Board::new(grid).ok()?, Difficulty::Expert)
}

/// Grades `board` with the techniques of `ceiling` and below.
pub(super) fn grade_up_to(mut board: Board, ceiling: Difficulty) -> Option<Grade> {
    let hardest = Technique::NakedSingle;
    let mut grade = Grade { hardest, zones: [ZoneGrade { hardest, effort: 0 }; 2] };
    while !board.blanks().is_empty() {
        let waiting = board.blanks();
        grade.charge(play_round(&mut board, ceiling)?, waiting);
    }
    Some(grade)
}

fn play_round(board: &mut Board, ceiling: Difficulty) -> Option<Technique> {
    for &technique in Technique::VARIANTS {
        if technique.level() <= ceiling && technique.apply(board).ok()? {
            return Some(technique);
        }
    }
    None
}

impl Grade {
    /// The lowest difficulty whose techniques solve the puzzle.
    pub fn level(&self) -> Difficulty {
        self.hardest.level()
    }

    /// The lowest difficulty whose techniques fill the zone of `seat`.
    pub(crate) fn zone_level(&self, seat: Seat) -> Difficulty {
        self.zones[seat.index()].hardest.level()
    }

    /// How long the zone's cells stay blank, summed over the cells. Harder rounds last longer.
    pub(crate) fn effort(&self, seat: Seat) -> u32 {
        self.zones[seat.index()].effort
    }

    /// Whether the harder zone's effort is at most a quarter more than the easier one's.
    pub(crate) fn is_balanced(&self) -> bool {
        let [one, two] = Seat::ALL.map(|seat| self.effort(seat));
        4 * one.abs_diff(two) <= one.min(two)
    }

    fn charge(&mut self, technique: Technique, waiting: CellSet) {
        self.hardest = self.hardest.max(technique);
        for seat in Seat::ALL {
            let blanks = (waiting & CellSet::zone(seat)).len();
            if blanks > 0 {
                let zone = &mut self.zones[seat.index()];
                zone.hardest = zone.hardest.max(technique);
                zone.effort += technique.cost() * blanks;
            }
        }
    }
}

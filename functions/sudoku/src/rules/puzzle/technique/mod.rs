//! The deductions that a person makes, from the easiest to the hardest.
//!
//! Each finds all of its instances on the board as it stands, and only then changes it. So no
//! result depends on the order of a scan, and the top zone gets no head start.

mod colouring;
mod subsets;
mod wings;

use parlor_rules::Difficulty;
use strum::VariantArray;

use super::{
    board::{Board, ByDigit, Contradiction, NOTHING},
    cell_set::HOUSES,
};

/// A way to make progress without guessing. A house is a row, a column or a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Technique {
    /// A cell has one candidate.
    NakedSingle,
    /// A digit has one place in a house.
    HiddenSingle,
    /// A digit's places in one house all lie in another: pointing and claiming.
    LockedCandidates,
    /// Two digits take two cells of a house, naked or hidden.
    Pair,
    /// Three digits take three cells of a house, naked or hidden.
    Triple,
    /// X-wing, swordfish and jellyfish.
    Fish,
    /// XY-wing and XYZ-wing.
    Wing,
    /// Two-colouring the chains of one digit's either-or places.
    Colouring,
}

impl Technique {
    /// The lowest difficulty that may call for this technique.
    pub const fn level(self) -> Difficulty {
        match self {
            Self::NakedSingle => Difficulty::Easy,
            Self::HiddenSingle => Difficulty::Medium,
            Self::LockedCandidates | Self::Pair => Difficulty::Hard,
            Self::Triple | Self::Fish | Self::Wing | Self::Colouring => Difficulty::Expert,
        }
    }

    /// How long a round of this technique holds a player up, in rounds of naked singles.
    pub(super) const fn cost(self) -> u32 {
        match self {
            Self::NakedSingle => 1,
            Self::HiddenSingle => 2,
            Self::LockedCandidates => 5,
            Self::Pair => 7,
            Self::Triple => 10,
            Self::Fish => 12,
            Self::Wing => 14,
            Self::Colouring => 16,
        }
    }

    /// Applies the technique wherever it fits, and says whether that changed the board.
    pub(super) fn apply(self, board: &mut Board) -> Result<bool, Contradiction> {
        let ruled_out = match self {
            Self::NakedSingle => return board.fill_naked_singles(),
            Self::HiddenSingle => return board.fill_hidden_singles(),
            Self::LockedCandidates => locked_candidates(board),
            Self::Pair => subsets::in_houses(board, 2),
            Self::Triple => subsets::in_houses(board, 3),
            Self::Fish => subsets::fish(board),
            Self::Wing => wings::find(board),
            Self::Colouring => colouring::find(board),
        };
        Ok((0..9).fold(false, |changed, digit| board.rule_out(ruled_out[digit], digit) | changed))
    }
}

/// One of a digit's places in a house is right, so no cell that sees them all can hold it.
fn locked_candidates(board: &Board) -> ByDigit {
    let mut ruled_out = NOTHING;
    for (digit, cells) in ruled_out.iter_mut().enumerate() {
        let places = board.places_for(digit);
        for &house in &HOUSES {
            if !(places & house).is_empty() {
                *cells |= (places & house).seen_by_all();
            }
        }
    }
    ruled_out
}

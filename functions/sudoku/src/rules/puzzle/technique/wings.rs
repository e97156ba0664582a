//! XY-wings and XYZ-wings.
//!
//! A pivot with candidates x and y (and perhaps z) sees one cell with just x and z, and another
//! with just y and z. Whichever the pivot takes, one of the three is z. So no cell that sees all
//! of their z's can be z.

use crate::rules::puzzle::{
    board::{Board, ByDigit, NOTHING},
    cell_set::CellSet,
};

/// What wings rule out.
pub(super) fn find(board: &Board) -> ByDigit {
    let mut ruled_out = NOTHING;
    let pairs = board.blanks_with::<2>();
    for pivot in pairs | board.blanks_with::<3>() {
        let pivot_marks = board.marks(pivot);
        let mut wings = pairs & CellSet::peers(pivot);
        for left in wings {
            wings -= CellSet::of(left);
            let left_marks = board.marks(left);
            for right in wings {
                let right_marks = board.marks(right);
                let shared = left_marks & right_marks;
                if shared.count_ones() == 1 && pivot_marks & !shared == left_marks ^ right_marks {
                    let z = shared.trailing_zeros() as usize;
                    let wing = CellSet::from_iter([pivot, left, right]);
                    ruled_out[z] |= (wing & board.places_for(z)).seen_by_all();
                }
            }
        }
    }
    ruled_out
}

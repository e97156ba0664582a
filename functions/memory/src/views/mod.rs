//! What clients see.

mod couple;
mod history;
mod puzzle;

pub(crate) use couple::{CoupleView, InviteView, couple_view};
pub(crate) use history::{couple_of, puzzles_of};
pub(crate) use puzzle::{BothOut, CardView, PuzzlePush, PuzzleView, StateView, uid_at};

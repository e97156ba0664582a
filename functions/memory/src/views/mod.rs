//! What clients see.

mod couple;
mod history;
mod puzzle;

pub use couple::{CoupleView, InviteView, couple_view};
pub use history::{couple_of, puzzles_of};
pub use puzzle::{BothOut, CardView, PuzzlePush, PuzzleView, StateView, uid_at};

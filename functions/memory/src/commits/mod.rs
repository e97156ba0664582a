//! The changes that more than one route or job makes.

mod deal;
mod leaving;
mod puzzle;
mod timeouts;

pub use deal::Deal;
pub use leaving::{delete_parted, end_couple};
pub use puzzle::{PuzzleRequest, SeenPuzzle, Wanted, catch_up};
pub use timeouts::{advance, sweep};

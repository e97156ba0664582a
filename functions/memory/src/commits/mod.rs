//! The changes that more than one route or job makes.

mod deal;
mod leaving;
mod puzzle;
mod timeouts;

pub(crate) use deal::Deal;
pub(crate) use leaving::{delete_parted, end_couple, leave};
pub(crate) use puzzle::{PuzzleRequest, SeenPuzzle, Wanted, catch_up};
pub(crate) use timeouts::{advance, sweep};

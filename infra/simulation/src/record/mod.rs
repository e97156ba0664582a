//! What the players and the operator were told, which the checks hold the server to.

pub(crate) mod football;
pub(crate) mod inbox;
pub(crate) mod memory;
pub(crate) mod office;
pub(crate) mod play;
pub(crate) mod pool;
pub(crate) mod squares;
pub(crate) mod sudoku;

//! What the players and the operator were told, which the checks hold the server to.

pub mod football;
pub mod inbox;
pub mod memory;
pub mod office;
pub mod play;
pub mod pool;
pub mod squares;
pub mod sudoku;

//! The rules of each game. They need no server, so `cargo test -p rules` is quick.

pub mod tic_tac_toe;

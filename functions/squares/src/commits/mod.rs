//! The changes that more than one route or job makes.

mod resolve;
mod scores;
mod settle;

pub use resolve::carry_out;
pub use scores::{Reporter, apply_score, take_score, take_scoreboard};
pub use settle::settle;

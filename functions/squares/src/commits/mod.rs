//! The changes that more than one route or job makes.

mod resolve;
mod scores;
mod settle;

pub(crate) use resolve::carry_out;
pub(crate) use scores::{Reporter, apply_score, take_score, take_scoreboard};
pub(crate) use settle::settle;

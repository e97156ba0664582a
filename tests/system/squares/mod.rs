//! Squares and the wallet.

mod audit;
mod draw;
mod entering;
mod feed;
mod input;
mod lists;
mod payouts;
pub mod pool;
mod refunds;
mod scoreboard;
mod settlement;

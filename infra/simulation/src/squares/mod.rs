//! Squares: buyers fight over boards, games are played, and every cent is followed.

mod amends;
mod check;
mod play;

pub use amends::correct_payouts;
pub use check::{board_checks, wallet_checks};
pub use play::{adjustments, await_settlement, dispute, scripts};

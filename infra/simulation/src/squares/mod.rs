//! Squares: buyers fight over boards, games are played, and every cent is followed.

mod amends;
mod check;
mod play;

pub(crate) use amends::correct_payouts;
pub(crate) use check::{board_checks, wallet_checks};
pub(crate) use play::{adjustments, await_settlement, dispute, scripts};

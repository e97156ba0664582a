//! Squares: buyers fight over boards, games are played, and every cent is followed.

mod check;
mod football;
mod model;
mod play;

use std::{cell::RefCell, collections::BTreeMap};

pub use check::{board_checks, wallet_checks};
pub use play::{adjustments, await_settlement, dispute, scripts};

use self::{football::Football, model::Pool};

/// What the buyers and the operator were told.
#[derive(Default)]
pub struct Record {
    games: RefCell<Vec<Football>>,
    /// By board.
    pools: RefCell<BTreeMap<String, Pool>>,
    /// By uid.
    adjustments: RefCell<BTreeMap<String, Vec<i64>>>,
}

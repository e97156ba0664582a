use std::{cell::RefCell, collections::BTreeMap};

use super::{football::Football, pool::Pool};
use crate::api::Player;

/// What the buyers and the operator were told.
#[derive(Default)]
pub(crate) struct Record {
    pub games: RefCell<Vec<Football>>,
    /// By board.
    pub pools: RefCell<BTreeMap<String, Pool>>,
    /// By uid.
    pub adjustments: RefCell<BTreeMap<String, Vec<i64>>>,
    pub misreported: RefCell<Option<Misreported>>,
}

/// A game that has been given a wrong final score, with the buyers and boards that are its alone.
pub(crate) struct Misreported {
    /// As it truly went.
    pub game: Football,
    pub buyers: Vec<Player>,
    pub pools: Vec<Pool>,
}

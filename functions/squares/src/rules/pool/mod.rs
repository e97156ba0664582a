//! An office pool: a board's grid, draw and prizes among friends, with no wallet.
//!
//! It stores who took which square and the periods' scores. The numbers, the deal and the winners are
//! worked out from those, so a corrected score has nothing to undo.

mod commands;
mod error;
mod layout;
mod names;
mod person;
mod state;
mod winnings;

pub(crate) use error::PoolError;
pub(crate) use layout::Layout;
pub(crate) use person::{Person, Picker};
pub(crate) use state::{Pool, PoolStatus, PoolTerms, Scoring, Unsold};
pub(crate) use winnings::{Award, LeftOver, PeriodResult, Winnings};

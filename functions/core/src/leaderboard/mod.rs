//! Leaderboards, for any game.
//!
//! Two things make a board. The lookup index keeps its entries in order, in one partition for
//! each band of scores. Tallies count the players at every score, which gives any rank without
//! reading those above it. A game changes both in one commit, so they cannot drift apart, and
//! neither has an item that every match writes.

mod board;
mod reader;
mod tally;

use parlor_platform::store::Kind;

use crate::area::{Area, PersonalData};

pub use board::{Bands, Board, Position, Ranked};
pub use reader::Reader;
pub use tally::Recount;
pub(crate) use tally::{all_tallies, shard_of};

/// Leaderboards, as a service. A tally names nobody.
pub const AREA: Area = Area::storing(&[Kind::of::<tally::Tally>()], PersonalData::NONE);

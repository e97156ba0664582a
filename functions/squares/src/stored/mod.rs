//! The items of the Squares table.
//!
//! | Partition | Sort key | Item |
//! | --- | --- | --- |
//! | `game#ID` | `game` | [`StoredGame`] |
//! | `game#ID` | `board#NUMBER` | [`BoardListing`] |
//! | `game#ID` | `resolution` | [`Resolution`] |
//! | `board#ID` | `board` | [`StoredBoard`] |
//! | `board#ID` | `straggler` | [`FailedBoard`] |
//! | `stakes#UID` | `NUMBER` | [`Stake`] |
//! | `stakes#UID` | `settled` | [`SettledStakes`] |
//! | `wins#UID` | `TIME#BOARD#PERIOD#SQUARE` | [`Win`] |
//! | `feed` | `feed` | [`LastFetch`] |

mod board;
mod failed_board;
mod feed;
mod game;
mod history;
mod resolution;
mod round;

pub use board::StoredBoard;
pub(crate) use board::{BoardListing, read_boards};
pub(crate) use failed_board::FailedBoard;
pub(crate) use feed::{LastFetch, last_fetch_key};
pub(crate) use game::INDEX_DISPUTES;
pub use game::StoredGame;
pub(crate) use history::{SettledStakes, Stake, Win};
pub(crate) use resolution::{Remedy, Resolution, ScoreChange, Shortfall};
pub(crate) use round::Lease;

use parlor_platform::store::Kind;

pub(crate) const KINDS: &[Kind] = &[
    Kind::of::<StoredGame>(),
    Kind::of::<BoardListing>(),
    Kind::of::<Resolution>(),
    Kind::of::<StoredBoard>(),
    Kind::of::<FailedBoard>(),
    Kind::of::<Stake>(),
    Kind::of::<SettledStakes>(),
    Kind::of::<Win>(),
    Kind::of::<LastFetch>(),
];

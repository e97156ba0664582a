//! The items of the Sudoku table.
//!
//! | Partition | Sort key | Item |
//! | --- | --- | --- |
//! | `match#ID` | `match` | [`StoredMatch`] |
//! | `code#CODE` | `code` | [`LobbyCode`] |
//! | `pair#HASH` | `walkovers` | [`Walkovers`] |
//! | `player#UID` | `match#TIME#ID` | [`Played`] |
//! | `player#UID` | `latest#REQUEST` | [`Latest`] |
//! | `player#UID` | `ticket` | [`Ticket`] |
//! | `player#UID` | `trainer` | [`PracticeBot`] |

mod matches;
mod packing;
mod pointers;
mod practice_bot;
#[cfg(test)]
mod tests;
mod ticket;

pub(crate) use matches::{INDEX_MATCHES, partition_of};
pub use matches::{Played, StoredMatch};
pub(crate) use pointers::{Latest, LobbyCode};
pub(crate) use practice_bot::PracticeBot;
pub(crate) use ticket::Place;
pub use ticket::Ticket;

use parlor_core::ranked::Walkovers;
use parlor_platform::store::Kind;

pub(crate) const KINDS: &[Kind] = &[
    Kind::of::<StoredMatch>(),
    Kind::of::<LobbyCode>(),
    Kind::of::<Played>(),
    Kind::of::<Latest>(),
    Kind::of::<Ticket>(),
    Kind::of::<PracticeBot>(),
    Kind::of::<Walkovers<StoredMatch>>(),
];

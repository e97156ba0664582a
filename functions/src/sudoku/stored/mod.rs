//! The items of the Sudoku table.
//!
//! | Partition | Sort key | Item |
//! | --- | --- | --- |
//! | `match#ID` | `match` | [`StoredMatch`] |
//! | `code#CODE` | `code` | [`LobbyCode`] |
//! | `player#UID` | `match#TIME#ID` | [`Played`] |
//! | `player#UID` | `latest#REQUEST` | [`Latest`] |
//! | `player#UID` | `ticket` | [`Ticket`] |
//! | `player#UID` | `trainer` | [`Trainer`] |

mod packing;
mod pointers;
mod stored_match;
#[cfg(test)]
mod tests;
mod ticket;
mod trainer;

use parlor_rules::PlayerId;
pub use pointers::{Latest, LobbyCode, Played};
pub use stored_match::StoredMatch;
pub use ticket::{Place, Searching, Ticket};
pub use trainer::Trainer;

/// The partition that holds everything of one player's but the matches themselves.
pub fn partition_of(uid: &PlayerId) -> String {
    format!("player#{uid}")
}

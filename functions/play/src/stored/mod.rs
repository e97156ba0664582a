//! The items of the Play table.
//!
//! | Partition | Sort key | Item |
//! | --- | --- | --- |
//! | `match#ID` | `match` | [`StoredMatch`] |
//! | `code#CODE` | `code` | [`LobbyCode`] |
//! | `pair#HASH` | `walkovers` | [`Walkovers`] |
//! | `player#UID` | `match#GAME#TIME#ID` | [`Played`] |
//! | `player#UID` | `unfinished#GAME` | [`Unfinished`] |
//! | `player#UID` | `rating#GAME` | [`Rating`] |
//! | `player#UID` | `ticket#GAME` | [`Ticket`] |

mod keys;
mod lists;
mod matches;
mod rating;
mod ticket;

use parlor_core::ranked::Walkovers;
use parlor_platform::store::Kind;

pub use keys::PerGame;
pub use lists::{Played, Unfinished};
pub use matches::{INDEX_MATCHES, LobbyCode, RatingStep, StoredMatch};
pub use rating::{GameBoard, Link, Rating};
pub use ticket::{Bucket, Ticket};

pub const KINDS: &[Kind] = &[
    Kind::of::<StoredMatch>(),
    Kind::of::<LobbyCode>(),
    Kind::of::<Played>(),
    Kind::of::<Unfinished>(),
    Kind::of::<Rating>(),
    Kind::of::<Ticket>(),
    Kind::of::<Walkovers<StoredMatch>>(),
];

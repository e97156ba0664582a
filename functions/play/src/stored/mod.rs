//! The items of the Play table.
//!
//! | Partition | Sort key | Item |
//! | --- | --- | --- |
//! | `match#ID` | `match` | [`StoredMatch`] |
//! | `match#ID` | `log#NUMBER` | [`StoredPage`] |
//! | `code#CODE` | `code` | [`LobbyCode`] |
//! | `pair#HASH` | `walkovers` | [`Walkovers`] |
//! | `player#UID` | `match#GAME#TIME#ID` | [`Played`] |
//! | `player#UID` | `unfinished#GAME` | [`Unfinished`] |
//! | `player#UID` | `rating#GAME` | [`Rating`] |
//! | `player#UID` | `ticket#GAME` | [`Ticket`] |

mod deflated;
mod keys;
mod lists;
mod matches;
mod pages;
mod rating;
mod ticket;

use parlor_core::ranked::Walkovers;
use parlor_platform::store::Kind;

pub(crate) use keys::PerGame;
pub(crate) use lists::{Played, Unfinished};
pub(crate) use matches::{INDEX_MATCHES, LobbyCode, RatingStep, StoredMatch};
pub(crate) use pages::StoredPage;
pub(crate) use rating::{Link, Rating, board_of};
pub(crate) use ticket::Ticket;

pub(crate) const KINDS: &[Kind] = &[
    Kind::of::<StoredMatch>(),
    Kind::of::<StoredPage>(),
    Kind::of::<LobbyCode>(),
    Kind::of::<Played>(),
    Kind::of::<Unfinished>(),
    Kind::of::<Rating>(),
    Kind::of::<Ticket>(),
    Kind::of::<Walkovers<StoredMatch>>(),
];

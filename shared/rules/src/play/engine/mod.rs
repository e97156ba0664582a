//! A match of any [`Game`](super::Game): seats, clocks, a log and a result, around a state that only
//! the game's [`Rules`] can read. It is for the server, and a game needs none of it.
//!
//! Whatever takes no `Rules` runs no game code. Whatever does either succeeds or leaves the match as
//! it was, also when the game panics.

mod commands;
mod error;
mod format_2;
mod lobby;
mod log;
mod match_state;
mod packing;
mod player;
mod ranked;
mod referee;
mod rematch;
mod replay;
mod rules;
mod setup;
mod standings;
mod tally;
#[cfg(test)]
mod tests;
mod view;

pub use error::{MOST_SETTINGS_BYTES, MatchError};
pub use format_2::MatchOfFormat2;
pub use lobby::Lobby;
pub use log::{ENTRIES_A_PAGE, Entry, EntryKind, Log, LogPage, Run};
pub use match_state::{Match, Status};
pub use packing::{pack, unpack};
pub use player::{Departure, Occupant, Player, Turn};
pub use ranked::Reputation;
pub use rematch::Offer;
pub use replay::{News, Step};
pub use rules::Rules;
pub use setup::{Setup, Table};
pub use standings::{Reason, Verdict};
pub use tally::Tally;
pub use view::{Lateness, SeatView};

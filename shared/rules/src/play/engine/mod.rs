//! A match of any [`Game`](super::Game): seats, clocks, a log and a result, around a state that only
//! the game's [`Rules`] can read. It is for the server, and a game needs none of it.
//!
//! Whatever takes no `Rules` runs no game code. Whatever does either succeeds or leaves the match as
//! it was, also when the game panics.

mod commands;
mod error;
mod lobby;
mod log;
mod match_state;
mod packing;
mod player;
mod ranked;
mod referee;
mod rematch;
mod rules;
#[cfg(test)]
mod tests;
mod view;

pub use error::{MOST_SETTINGS_BYTES, MatchError};
pub use lobby::Setup;
pub use log::{Entry, EntryKind};
pub use match_state::{Match, Reason, Status, Verdict};
pub use packing::{pack, unpack};
pub use player::{Occupant, Player, Turn};
pub use rules::Rules;
pub use view::{Replay, SeatView};

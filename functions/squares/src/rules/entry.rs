//! A purchase of squares, and why one may be refused.

use chrono::serde::ts_milliseconds;
use parlor_rules::{
    PlayerId, Time,
    money::{Cents, WalletError},
};
use serde::{Deserialize, Serialize};

use super::{Game, GameStatus, Selection, SquareIndex};

/// Who wants squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Buyer {
    pub id: PlayerId,
    /// Whether they have no account but a guest's.
    pub is_guest: bool,
    /// What they can spend.
    pub balance: Cents,
}

/// One purchase.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub player: PlayerId,
    pub selection: Selection,
    #[serde(with = "ts_milliseconds")]
    pub at: Time,
}

/// How an entry went through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entered {
    /// The squares have just been sold.
    Now,
    /// The buyer had them all already, so nothing changed.
    Already,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EntryError {
    #[error("the board is full")]
    Full,
    #[error("the game has started")]
    GameStarted,
    #[error("the game is cancelled")]
    GameCancelled,
    #[error("the board is cancelled")]
    BoardCancelled,
    #[error("this free board is not open to guests; link an account to enter")]
    GuestsNotAllowed,
    #[error("a free board allows one square a player")]
    FreeBoardLimit,
    #[error("these squares are taken: {}", list(.0))]
    Taken(Vec<SquareIndex>),
    #[error(transparent)]
    Wallet(#[from] WalletError),
}

fn list(squares: &[SquareIndex]) -> String {
    squares.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

impl EntryError {
    pub(super) fn require_upcoming(game: &Game, now: Time) -> Result<(), Self> {
        match game.status() {
            GameStatus::Cancelled => Err(Self::GameCancelled),
            _ if game.has_started(now) => Err(Self::GameStarted),
            _ => Ok(()),
        }
    }
}

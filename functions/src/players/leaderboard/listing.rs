//! One player's line on one board, and its position in the order.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use parlor_platform::{
    Error, Result,
    store::{Key, Record, Table},
};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};

use super::Board;
use crate::{
    players::{Profile, identity::plain_uid},
    tables,
};

/// All that a board shows of a player. It is stored for the difficulties' boards, since reading
/// a page's profiles one by one would cost ten times as much as the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Listing {
    pub board: Board,
    pub uid: PlayerId,
    pub display_name: String,
    pub elo: u32,
    pub games_played: u32,
    /// The wins that count on this board.
    pub wins: u32,
    pub fastest_ms: Option<u32>,
}

impl Listing {
    /// The player's line, if they have a rated game that counts on `board`.
    pub fn on(board: Board, profile: &Profile) -> Option<Self> {
        let (wins, fastest_ms) = match board {
            Board::Overall => {
                (profile.stats.games_played > 0).then_some((profile.stats.wins, None))
            }
            Board::Of(difficulty) => {
                profile.by_difficulty.get(&difficulty).map(|stats| (stats.wins, stats.fastest_ms))
            }
        }?;
        Some(Self {
            board,
            uid: profile.uid.clone(),
            display_name: profile.display_name.clone(),
            elo: profile.stats.elo,
            games_played: profile.stats.games_played,
            wins,
            fastest_ms,
        })
    }

    /// What the board ranks by.
    pub fn score(&self) -> u32 {
        match self.board {
            Board::Overall => self.elo,
            Board::Of(_) => self.wins,
        }
    }

    pub fn position(&self) -> Position {
        let among_equals = match self.board {
            Board::Overall => u32::MAX - self.games_played,
            Board::Of(_) => self.fastest_ms.unwrap_or(u32::MAX),
        };
        Position { score: self.score(), among_equals, uid: self.uid.clone() }
    }

    /// Its key in the lookup index.
    pub fn place(&self) -> Key {
        Key::new(self.board.partition(self.board.band(self.score())), self.position().sort_key())
    }
}

impl Record for Listing {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "listing";

    fn key(&self) -> Key {
        Key::new(Profile::key_of(&self.uid).pk, format!("listing#{}", self.board))
    }

    fn lookup_key(&self) -> Option<Key> {
        Some(self.place())
    }
}

/// A point in a board's order. The uid makes the order total, so pages neither repeat nor skip equals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Position {
    pub score: u32,
    /// Lower comes first.
    among_equals: u32,
    pub uid: PlayerId,
}

impl Position {
    /// Rises from the top of the board to the bottom.
    pub fn sort_key(&self) -> String {
        format!("{:08x}{:08x}{}", u32::MAX - self.score, self.among_equals, self.uid)
    }

    pub fn to_cursor(&self, board: Board) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(serde_json::to_vec(&(board, self)).unwrap_or_default())
    }

    pub fn from_cursor(cursor: &str, board: Board) -> Result<Self> {
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(cursor).unwrap_or_default();
        match serde_json::from_slice::<(Board, Self)>(&bytes) {
            Ok((of, position)) if of == board && plain_uid(position.uid.as_str()).is_some() => {
                Ok(position)
            }
            _ => Err(Error::invalid("`cursor` must be one that this list returned.")),
        }
    }
}

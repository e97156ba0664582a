//! The stored board, and the one way to save it.

use std::collections::{BTreeMap, BTreeSet};

use parlor_platform::{
    Code, Context, Error, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{Time, squares::Board};
use serde::{Deserialize, Serialize};

use super::StoredGame;
use crate::{
    tables,
    wallet::{self, Account, Cause},
};

/// A board. All hundred squares are in the one item, so an entry or a draw is one write.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredBoard {
    pub id: String,
    pub game_id: String,
    pub created_at: Time,
    pub next_board_id: Option<String>,
    #[serde(with = "crate::packed")]
    pub board: Board,
    /// For each of the board's movements, its line's number in that player's ledger.
    #[serde(with = "crate::packed")]
    pub lines: Vec<u64>,
}

/// Files a board under its game. Unlike an index, it never lags and costs nothing on an entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Listing {
    game_id: String,
    pub number: u32,
    pub board_id: String,
}

impl StoredBoard {
    /// Where a board is stored.
    pub fn key_of(id: &str) -> Key {
        Key::new(format!("board#{id}"), "board")
    }

    /// Saves a new board as the game's next.
    pub(super) fn create(tx: &Tx, id: &str, board: Board, game: &mut StoredGame) -> Result<Self> {
        let stored = Self {
            id: id.to_owned(),
            game_id: game.id.clone(),
            created_at: tx.now(),
            next_board_id: None,
            board,
            lines: Vec::new(),
        };
        tx.put(&Listing {
            game_id: game.id.clone(),
            number: game.boards,
            board_id: id.to_owned(),
        })?;
        game.boards += 1;
        tx.put(game)?;
        tx.put(&stored)?;
        Ok(stored)
    }

    pub(super) async fn load(tx: &Tx, id: &str) -> Result<Self> {
        tx.load(Self::key_of(id)).await?.ok_or_else(no_such_board)
    }

    pub(super) async fn read(ctx: &Context, id: &str) -> Result<Self> {
        ctx.get(Self::key_of(id)).await?.ok_or_else(no_such_board)
    }

    /// Saves the board together with a ledger line for each movement that has none yet.
    pub(super) async fn save(&mut self, tx: &Tx) -> Result<()> {
        let unposted: Vec<_> =
            self.board.movements().into_iter().enumerate().skip(self.lines.len()).collect();
        let accounts = unposted.iter().map(|(_, movement)| Account::key_of(&movement.player));
        tx.load_many::<Account>(accounts.collect()).await?;
        for (place, movement) in unposted {
            let cause =
                Cause::Board { board_id: self.id.clone(), movement: place, kind: movement.kind };
            let line = wallet::post(tx, &movement.player, movement.change(), cause, movement.at);
            self.lines.push(line.await?.number);
        }
        tx.put(self)
    }
}

fn no_such_board() -> Error {
    Error::not_found("There is no such board.")
}

/// The boards that exist among `ids`. One that cannot be decoded is `None`, and spoils no other.
pub async fn read_boards(
    ctx: &Context,
    ids: BTreeSet<String>,
) -> Result<BTreeMap<String, Option<StoredBoard>>> {
    let keys: Vec<_> = ids.iter().map(|id| StoredBoard::key_of(id)).collect();
    let mut boards = BTreeMap::new();
    match ctx.get_many::<StoredBoard>(keys).await {
        Ok(all) => boards.extend(all.into_iter().map(|board| (board.id.clone(), Some(board)))),
        Err(error) if error.code() == Code::INTERNAL => {
            for id in ids {
                match ctx.get::<StoredBoard>(StoredBoard::key_of(&id)).await {
                    Ok(found) => boards.extend(found.map(|board| (id, Some(board)))),
                    Err(error) if error.code() == Code::INTERNAL => {
                        tracing::error!(%error, "a board cannot be read");
                        boards.insert(id, None);
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        Err(error) => return Err(error),
    }
    Ok(boards)
}

impl Record for StoredBoard {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "board";

    fn key(&self) -> Key {
        Self::key_of(&self.id)
    }

    fn status(&self) -> Option<&'static str> {
        Some(self.board.status().name())
    }

    fn next_deadline(&self) -> Option<Time> {
        self.board.next_deadline()
    }
}

impl Listing {
    pub const PREFIX: &str = "board#";

    pub fn key_of(game_id: &str, number: u32) -> Key {
        Key::new(StoredGame::key_of(game_id).pk, format!("{}{number:010}", Self::PREFIX))
    }
}

impl Record for Listing {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "boardListing";

    fn key(&self) -> Key {
        Self::key_of(&self.game_id, self.number)
    }
}

//! The stored board, and the one way to save it.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use parlor_core::wallet::{self, Account, Cause};
use parlor_platform::{
    Code, Context, Error, Result,
    store::{Body, Key, Page, Query, Record, Table, Tx},
};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

use super::game::StoredGame;
use crate::{
    rules::{Amendments, Board},
    tables,
};

/// A board. All hundred squares are in the one item, so an entry or a draw is one write.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BoardBody", into = "BoardBody")]
pub struct StoredBoard {
    pub id: String,
    pub game_id: String,
    pub created_at: Time,
    pub next_board_id: Option<String>,
    pub board: Board,
    /// For each of the board's postings, its line's number in that player's ledger.
    pub lines: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct BoardBody {
    id: String,
    game_id: String,
    created_at: Time,
    next_board_id: Option<String>,
    #[serde(with = "parlor_core::packed")]
    board: Board,
    #[serde(with = "parlor_core::packed")]
    lines: Vec<u64>,
    #[serde(default, skip_serializing_if = "Amendments::is_empty")]
    amendments: Amendments,
}

impl From<StoredBoard> for BoardBody {
    fn from(stored: StoredBoard) -> Self {
        let StoredBoard { id, game_id, created_at, next_board_id, board, lines } = stored;
        let amendments = board.amendments().clone();
        Self { id, game_id, created_at, next_board_id, board, lines, amendments }
    }
}

impl From<BoardBody> for StoredBoard {
    fn from(body: BoardBody) -> Self {
        let BoardBody { id, game_id, created_at, next_board_id, board, lines, amendments } = body;
        let board = board.with_amendments(amendments);
        Self { id, game_id, created_at, next_board_id, board, lines }
    }
}

/// Files a board under its game. Unlike an index, it never lags and costs nothing on an entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct BoardListing {
    game_id: String,
    pub number: u32,
    pub board_id: String,
}

impl StoredBoard {
    pub fn key_of(id: &str) -> Key {
        Key::new(format!("board#{id}"), "board")
    }

    /// Saves a new board as the game's next.
    pub(crate) fn create(tx: &Tx, id: &str, board: Board, game: &mut StoredGame) -> Result<Self> {
        let stored = Self {
            id: id.to_owned(),
            game_id: game.id.clone(),
            created_at: tx.now(),
            next_board_id: None,
            board,
            lines: Vec::new(),
        };
        tx.put(&BoardListing {
            game_id: game.id.clone(),
            number: game.boards,
            board_id: id.to_owned(),
        })?;
        game.boards += 1;
        tx.put(game)?;
        tx.put(&stored)?;
        Ok(stored)
    }

    pub(crate) async fn load(tx: &Tx, id: &str) -> Result<Self> {
        tx.load(Self::key_of(id)).await?.ok_or_else(no_such_board)
    }

    pub(crate) async fn read(ctx: &Context, id: &str) -> Result<Self> {
        ctx.get(Self::key_of(id)).await?.ok_or_else(no_such_board)
    }

    /// Saves the board together with a ledger line for each posting that has none yet.
    pub(crate) async fn save(&mut self, tx: &Tx) -> Result<()> {
        let unposted: Vec<_> =
            self.board.postings().into_iter().enumerate().skip(self.lines.len()).collect();
        let accounts = unposted.iter().map(|(_, posting)| Account::key_of(&posting.player));
        tx.load_many::<Account>(accounts.collect()).await?;
        for (place, posting) in unposted {
            let cause =
                Cause::Board { board_id: self.id.clone(), movement: place, kind: posting.kind };
            let line = wallet::post(tx, &posting.player, posting.change, cause, posting.at);
            self.lines.push(line.await?.number);
        }
        tx.put(self)
    }
}

fn no_such_board() -> Error {
    Error::not_found("There is no such board.")
}

/// The boards that exist among `ids`. One that cannot be decoded is `None`, and spoils no other.
pub(crate) async fn read_boards(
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
    /// Format 2 adds the amendments. A body without them reads as it is.
    const FORMAT: u32 = 2;

    fn key(&self) -> Key {
        Self::key_of(&self.id)
    }

    fn to_body(&self) -> Result<Body> {
        Body::new(if self.board.amendments().is_empty() { 1 } else { 2 }, self)
    }

    fn status(&self) -> Option<&'static str> {
        Some(self.board.status().name())
    }

    fn next_deadline(&self) -> Option<Time> {
        self.board.next_deadline()
    }
}

impl BoardListing {
    const PREFIX: &str = "board#";

    pub(crate) fn key_of(game_id: &str, number: u32) -> Key {
        Key::new(StoredGame::key_of(game_id).pk, format!("{}{number:010}", Self::PREFIX))
    }

    /// A game's listings, oldest first.
    pub(crate) fn of_game<'a>(ctx: &'a Context, game_id: &str) -> Query<'a, Self> {
        ctx.query(StoredGame::key_of(game_id).pk).prefix(Self::PREFIX)
    }

    /// The ids of a game's boards with these numbers.
    pub(crate) async fn ids(
        ctx: &Context,
        game_id: &str,
        numbers: RangeInclusive<u32>,
    ) -> Result<Vec<String>> {
        let [first, last] = [numbers.start(), numbers.end()].map(|it| Self::key_of(game_id, *it));
        let listings = ctx.query::<Self>(first.pk).between(first.sk, last.sk).all().await?;
        Ok(listings.into_iter().map(|listing| listing.board_id).collect())
    }

    /// The boards of a page of listings, but for any that cannot be read.
    pub(crate) async fn open(
        ctx: &Context,
        Page { items, cursor }: Page<Self>,
    ) -> Result<Page<StoredBoard>> {
        let ids = items.iter().map(|listing| listing.board_id.clone()).collect();
        let mut boards = read_boards(ctx, ids).await?;
        let listed = items.iter().filter_map(|listing| boards.remove(&listing.board_id).flatten());
        Ok(Page { items: listed.collect(), cursor })
    }
}

impl Record for BoardListing {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "boardListing";

    fn key(&self) -> Key {
        Self::key_of(&self.game_id, self.number)
    }
}

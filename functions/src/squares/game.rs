//! The stored game.

use parlor_platform::{
    Context, Error, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{
    Time,
    squares::{Game, GameStatus, Period},
};
use serde::{Deserialize, Serialize};

use super::round::Round;
use crate::tables;

/// A football game, and how far its boards have been told of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredGame {
    pub(super) id: String,
    pub(super) home_team: String,
    pub(super) away_team: String,
    /// The start time that it was created with, by which a repeat of that request is recognised.
    pub(super) first_start: Time,
    pub(super) game: Game,
    /// Counts the changes that are announced.
    pub(super) version: u64,
    /// How many boards it has. Their listings are numbered from 0.
    pub(super) boards: u32,
    /// The visit that its boards are owed.
    pub(super) round: Option<Round>,
}

impl StoredGame {
    /// The partition of the lookup index that lists every game by start time.
    pub(super) const SCHEDULE: &str = "games";

    pub(super) fn new(id: &str, home_team: &str, away_team: &str, start: Time, now: Time) -> Self {
        Self {
            id: id.to_owned(),
            home_team: home_team.to_owned(),
            away_team: away_team.to_owned(),
            first_start: start,
            game: Game::new(start, now),
            version: 0,
            boards: 0,
            round: None,
        }
    }

    /// Where a game is stored. Its boards' listings share the partition.
    pub fn key_of(id: &str) -> Key {
        Key::new(format!("game#{id}"), "game")
    }

    /// Where the games that start at `start` begin in the schedule.
    pub(super) fn slot(start: Time) -> String {
        format!("{:015}", start.timestamp_millis().max(0))
    }

    /// Its place in the schedule.
    pub(super) fn place(&self) -> String {
        format!("{}#{}", Self::slot(self.game.start()), self.id)
    }

    /// Loads a game that the commit will change, or must not see change.
    pub(super) async fn load(tx: &Tx, id: &str) -> Result<Self> {
        tx.load(Self::key_of(id)).await?.ok_or_else(no_such_game)
    }

    /// Reads a game without guarding it: a thousand boards' transactions would otherwise cancel
    /// each other on this one item. That is safe because an official score and a cancellation,
    /// which money moves on, are saved before they are returned and never taken back.
    pub(super) async fn read(ctx: &Context, id: &str) -> Result<Self> {
        ctx.get::<Self>(Self::key_of(id)).await?.ok_or_else(no_such_game)?.up_to_date(ctx).await
    }

    /// This game, after saving what has fallen due.
    pub(super) async fn up_to_date(self, ctx: &Context) -> Result<Self> {
        if self.game.next_deadline().is_none_or(|deadline| deadline > ctx.now()) {
            return Ok(self);
        }
        ctx.commit(async |tx| Self::load(&tx, &self.id).await).await
    }

    /// Applies a rule, and notes whom the outcome concerns.
    pub(super) fn change<T>(&mut self, now: Time, rule: impl FnOnce(&mut Game) -> T) -> T {
        let before = self.game.clone();
        let outcome = rule(&mut self.game);
        let concerns_boards = for_boards(&before) != for_boards(&self.game);
        if concerns_boards || for_viewers(&before) != for_viewers(&self.game) {
            self.version += 1;
        }
        if concerns_boards && self.boards > 0 {
            self.round = Some(Round::new(self.version, now));
        }
        outcome
    }
}

/// All that a board acts on. Points in a running quarter are not among it.
fn for_boards(game: &Game) -> impl PartialEq {
    let cancelled = game.status() == GameStatus::Cancelled;
    let official = Period::ALL.map(|period| game.official(period));
    (game.kick_off(), game.has_been_played(), cancelled, official)
}

fn for_viewers(game: &Game) -> impl PartialEq {
    (game.status(), game.start(), game.periods_completed(), game.points(), game.is_disputed())
}

fn no_such_game() -> Error {
    Error::not_found("There is no such game.")
}

impl Record for StoredGame {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "game";

    fn key(&self) -> Key {
        Self::key_of(&self.id)
    }

    fn status(&self) -> Option<&'static str> {
        Some(self.game.status().name())
    }

    fn advance(&mut self, now: Time) {
        self.change(now, |game| game.advance(now));
    }

    fn next_deadline(&self) -> Option<Time> {
        self.round.as_ref().map(|round| round.owed_since).or(self.game.next_deadline())
    }

    fn lookup_key(&self) -> Option<Key> {
        Some(Key::new(Self::SCHEDULE, self.place()))
    }
}

//! The stored game.

use std::ops::Not;

use parlor_core::area::Backfill;
use parlor_platform::{
    Context, Error, Result,
    store::{Body, Key, Record, Table, Tx},
};
use parlor_rules::{Time, money::Period};
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::round::Round;
use crate::{rules::Game, tables};

/// Moves the games that were disputed under an earlier release to [`StoredGame::DISPUTED`].
pub(crate) const INDEX_DISPUTES: Backfill = Backfill::rewrite::<StoredGame>("index-disputes");

/// A football game, and how far its boards have been told of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredGame {
    pub(crate) id: String,
    pub(crate) home_team: String,
    pub(crate) away_team: String,
    /// The start time that it was created with, by which a repeat of that request is recognised.
    pub(crate) first_start: Time,
    pub(crate) game: Game,
    /// Counts the changes that are announced.
    pub(crate) version: u64,
    /// How many boards it has. Their listings are numbered from 0.
    pub(crate) boards: u32,
    /// The visit that its boards are owed.
    pub(crate) round: Option<Round>,
    /// It has boards and an official score, and no board has paid. Older code drops this, and the
    /// game is then taken to have paid.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) awaits_first_payout: bool,
}

impl StoredGame {
    /// The partition of the lookup index that lists every game by start time.
    pub(crate) const SCHEDULE: &str = "games";

    /// The partition of the status index that lists the disputed games, whatever their status.
    pub(crate) const DISPUTED: &str = "disputed";

    pub fn new(id: &str, home_team: &str, away_team: &str, start: Time, now: Time) -> Self {
        Self {
            id: id.to_owned(),
            home_team: home_team.to_owned(),
            away_team: away_team.to_owned(),
            first_start: start,
            game: Game::new(start, now),
            version: 0,
            boards: 0,
            round: None,
            awaits_first_payout: false,
        }
    }

    /// Where a game is stored. Its boards' listings share the partition.
    pub fn key_of(id: &str) -> Key {
        Key::new(format!("game#{id}"), "game")
    }

    /// Where the games that start at `start` begin in the schedule.
    pub(crate) fn slot(start: Time) -> String {
        format!("{:015}", start.timestamp_millis().max(0))
    }

    /// Its place in the schedule.
    pub(crate) fn place(&self) -> String {
        format!("{}#{}", Self::slot(self.game.start()), self.id)
    }

    /// Loads a game that the commit will change, or must not see change.
    pub(crate) async fn load(tx: &Tx, id: &str) -> Result<Self> {
        tx.load(Self::key_of(id)).await?.ok_or_else(no_such_game)
    }

    /// Reads a game for a commit without guarding it: a thousand boards' transactions would otherwise
    /// cancel each other on this one item. That is safe because an official score and a cancellation,
    /// which money moves on, are never taken back, except by a resolution, which then visits every
    /// board, or before [the first payout](Self::note_payout). One that has only now fallen due is
    /// saved by this same commit.
    pub(crate) async fn load_unguarded(tx: &Tx, id: &str) -> Result<Self> {
        let saved = tx.ctx().get::<Self>(Self::key_of(id)).await?.ok_or_else(no_such_game)?;
        if saved.is_behind(tx.now()) { Self::load(tx, id).await } else { Ok(saved) }
    }

    /// Notes that a board has paid on this game as it was read. The first to do so guards the game,
    /// so a correction either comes before the payout or raises a dispute.
    pub(crate) async fn note_payout(&self, tx: &Tx) -> Result<()> {
        if !self.awaits_first_payout {
            return Ok(());
        }
        let guarded = Self::load(tx, &self.id).await?;
        if guarded.game.has_news_for_boards(&self.game) {
            return Err(Error::transient("a score was corrected as it was being paid"));
        }
        tx.put(&Self { awaits_first_payout: false, ..guarded })
    }

    /// Reads a game to show it, outside any commit.
    pub(crate) async fn read(ctx: &Context, id: &str) -> Result<Self> {
        ctx.commit(async |tx| Self::load_unguarded(&tx, id).await).await
    }

    /// This game, after saving what has fallen due.
    pub(crate) async fn up_to_date(self, ctx: &Context) -> Result<Self> {
        if self.is_behind(ctx.now()) { Self::read(ctx, &self.id).await } else { Ok(self) }
    }

    /// Stands for all that setting a score overwrites. Unlike `version`, time alone leaves it as it is.
    pub(crate) fn score_tag(&self) -> String {
        let game = &self.game;
        let points: Vec<_> = game.points().periods().iter().map(|it| [it.home, it.away]).collect();
        let score = json!([game.status().name(), game.start(), game.periods_completed(), points]);
        hex::encode(&Sha256::digest(score.to_string())[..12])
    }

    /// Whether it has boards that need more news of it.
    pub(crate) fn has_waiting_boards(&self) -> bool {
        self.boards > 0 && !self.game.is_decided()
    }

    /// Names what its official periods' scores are now, such as `7-3,14-10,,`.
    pub(crate) fn scores_version(&self) -> String {
        let scores = Period::ALL.map(|period| self.game.score_now(period));
        scores.map(|it| it.map_or(String::new(), |it| format!("{}-{}", it.home, it.away))).join(",")
    }

    fn is_behind(&self, now: Time) -> bool {
        self.game.next_deadline().is_some_and(|deadline| deadline <= now)
    }

    /// Applies a rule, and notes whom the outcome concerns.
    pub(crate) fn change<T>(&mut self, now: Time, rule: impl FnOnce(&mut Game) -> T) -> T {
        let before = self.game.clone();
        let is_unpaid =
            self.boards == 0 || !before.has_official_score() || self.awaits_first_payout;
        let outcome = rule(&mut self.game);
        if is_unpaid && self.game.is_disputed() && !before.is_disputed() {
            self.game.correct_unpaid();
            // Pools keep a decided period, so it is withdrawn only from boards that are about to pay it.
            if self.round.is_some() {
                self.game.withdraw_undone_scores();
            }
        }
        self.awaits_first_payout = is_unpaid && self.boards > 0 && self.game.has_official_score();

        let concerns_boards = self.game.has_news_for_boards(&before);
        if concerns_boards || for_viewers(&before) != for_viewers(&self.game) {
            self.version += 1;
        }
        if concerns_boards && self.boards > 0 {
            self.round = Some(Round::new(self.version, now));
        }
        outcome
    }
}

fn for_viewers(game: &Game) -> impl PartialEq {
    let marks = (game.is_disputed(), game.is_unconfirmed(), game.has_placeholder_start());
    let corrected = Period::ALL.map(|period| game.score_now(period));
    (game.status(), game.start(), game.periods_completed(), game.points(), marks, corrected)
}

fn no_such_game() -> Error {
    Error::not_found("There is no such game.")
}

impl Record for StoredGame {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "game";
    /// Format 2 adds the reports that are on hold, and 3 the periods that an earlier dispute resolved.
    /// A body without them reads as it is.
    const FORMAT: u32 = 3;

    fn key(&self) -> Key {
        Self::key_of(&self.id)
    }

    fn to_body(&self) -> Result<Body> {
        let format = if self.game.remembers_resolution() {
            3
        } else if self.game.has_report_on_hold() {
            2
        } else {
            1
        };
        Body::new(format, self)
    }

    fn status(&self) -> Option<&'static str> {
        Some(if self.game.is_disputed() { Self::DISPUTED } else { self.game.status().name() })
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

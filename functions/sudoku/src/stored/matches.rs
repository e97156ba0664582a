//! The match item, and its line in each player's list.

use chrono::TimeDelta;
use parlor_core::{
    area::{Backfill, Counted},
    invite::InviteCode,
    players::{self, FORMER_PLAYER},
    ranked::{Keeper, timed_out_key},
};
use parlor_platform::{
    Context, Error, Result,
    store::{Body, Key, Query, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time, rating::Unrated};
use serde::{Deserialize, Serialize};

use super::packing;
use crate::{
    rules::{Kind, Match, Rating, Stage, puzzle::Seat},
    tables,
};

const CLOSED_LOBBY_LIFE: TimeDelta = TimeDelta::days(30);

/// Gives the matches of earlier releases their expiry, or their place among those that ended on time.
pub(crate) const INDEX_MATCHES: Backfill = Backfill::rewrite::<StoredMatch>("index-sudoku-matches");

/// A match, with what ties it to other items.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredMatch {
    pub id: String,
    /// The code that its lobby was opened under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<InviteCode>,
    /// The match that its players agreed to play next.
    #[serde(rename = "next", skip_serializing_if = "Option::is_none")]
    pub rematch_id: Option<String>,
    /// Why it does not count, where `duel` cannot say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unrated: Option<Unrated>,
    #[serde(with = "packing")]
    pub duel: Match,
}

impl StoredMatch {
    /// A match that has no code and no rematch.
    pub fn new(id: &str, duel: Match) -> Self {
        Self { id: id.to_owned(), code: None, rematch_id: None, unrated: None, duel }
    }

    pub fn key_of(id: &str) -> Key {
        Key::new(format!("match#{id}"), "match")
    }

    /// Has it count for nothing, and says why.
    pub(crate) fn leave_unrated(&mut self, why: Unrated, now: Time) {
        self.duel.leave_unrated(now);
        self.unrated = Some(why).filter(|&why| why != Unrated::FairPlay);
    }

    /// Why it does not count, if it was meant to or has been annulled.
    pub(crate) fn unrated_reason(&self) -> Option<Unrated> {
        self.unrated.or(self.duel.was_left_unrated().then_some(Unrated::FairPlay))
    }

    pub(crate) fn is_annulled(&self) -> bool {
        self.unrated == Some(Unrated::Annulled)
    }

    /// What it did to each seat's rating, unless that has been annulled.
    pub(crate) fn ratings(&self) -> Option<[Rating; 2]> {
        self.duel.ratings().filter(|_| self.unrated.is_none())
    }

    /// When it is deleted, if it is a lobby that closed unplayed.
    pub(crate) fn expires_at(&self) -> Option<Time> {
        match self.duel.stage {
            Stage::Lobby { closed_at, .. } => closed_at.map(|at| at + CLOSED_LOBBY_LIFE),
            Stage::Game(_) => None,
        }
    }

    /// Loads a match and the player's seat in it. To anyone else, it does not exist.
    pub(crate) async fn load_as(tx: &Tx, id: &str, uid: &PlayerId) -> Result<(Self, Seat)> {
        if let Some(stored) = tx.load::<Self>(Self::key_of(id)).await?
            && let Some(seat) = stored.duel.seat_of(uid)
            && !stored.was_deleted(tx.ctx(), seat).await?
        {
            return Ok((stored, seat));
        }
        let no_such_match = Error::not_found("You have no match with this `matchId`.");
        Err(players::gone_or(tx.ctx(), uid, no_such_match).await)
    }

    /// Whether the account that sat in `seat` has been deleted. Its uid may be in use again, by a
    /// player who has nothing to do with this match.
    pub(crate) async fn was_deleted(&self, ctx: &Context, seat: Seat) -> Result<bool> {
        let former = self.duel.player(seat).filter(|player| player.name == FORMER_PLAYER);
        let Some(uid) = former.and_then(|player| player.id.as_ref()) else { return Ok(false) };
        // Release 0.1.0 let players choose that name. The line in their list goes with the real one.
        Ok(ctx.get::<Played>(Played::new(uid, self).key()).await?.is_none())
    }

    /// Whether a rematch can be offered or accepted, as far as the match can tell.
    pub(crate) fn can_rematch(&self, now: Time) -> bool {
        self.duel.rematch_until().is_some()
            && !self.duel.is_too_late_for_rematch(now)
            && self.rematch_id.is_none()
            && self.duel.players().all(|(_, player)| player.name != FORMER_PLAYER)
    }
}

impl Record for StoredMatch {
    const TABLE: Table = tables::SUDOKU;
    const KIND: &'static str = "match";
    /// Format 2 adds `unrated`.
    const FORMAT: u32 = 2;

    fn key(&self) -> Key {
        Self::key_of(&self.id)
    }

    fn to_body(&self) -> Result<Body> {
        Body::new(if self.unrated.is_some() { 2 } else { 1 }, self)
    }

    fn lookup_key(&self) -> Option<Key> {
        let can_be_annulled = self.duel.kind == Kind::Ranked && !self.is_annulled();
        let ended_at =
            self.duel.ended_at().filter(|_| can_be_annulled && self.duel.ended_on_time());
        Some(timed_out_key(&self.id, ended_at?))
    }

    fn status(&self) -> Option<&'static str> {
        Some(self.duel.status().name())
    }

    fn advance(&mut self, now: Time) {
        self.duel.advance(now);
    }

    fn next_deadline(&self) -> Option<Time> {
        self.duel.next_deadline().or(self.expires_at())
    }
}

impl Keeper for StoredMatch {
    const WALKOVERS: &'static str = "walkovers";
}

/// The partition that holds everything of one player's but the matches themselves.
pub(crate) fn partition_of(uid: &PlayerId) -> String {
    format!("player#{uid}")
}

/// A line in a player's list of matches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Played {
    uid: PlayerId,
    pub match_id: String,
    pub(crate) created_at: Time,
    /// When play began, on the one line of a match that the statistics count. No release writes a
    /// line a second time, so none can drop this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    counted_at: Option<Time>,
}

impl Played {
    /// What the sort keys of a list start with.
    pub(crate) const PREFIX: &str = "match#";

    /// A player's list, oldest first.
    pub(crate) fn of_player<'a>(ctx: &'a Context, uid: &PlayerId) -> Query<'a, Self> {
        ctx.query(partition_of(uid)).prefix(Self::PREFIX)
    }

    pub fn new(uid: &PlayerId, stored: &StoredMatch) -> Self {
        let StoredMatch { id, duel, .. } = stored;
        // A host's line is written before play begins, and a guest's as it does.
        let sat_down_last = duel.humans().last().is_some_and(|(_, last)| last == uid);
        let counted_at = duel.game().filter(|_| sat_down_last).map(|game| game.started_at);
        Self { uid: uid.clone(), match_id: id.clone(), created_at: duel.created_at, counted_at }
    }
}

impl Record for Played {
    const TABLE: Table = tables::SUDOKU;
    const KIND: &'static str = "played";

    fn key(&self) -> Key {
        let millis = self.created_at.timestamp_millis();
        Key::new(partition_of(&self.uid), format!("{}{millis:015}#{}", Self::PREFIX, self.match_id))
    }

    fn lookup_key(&self) -> Option<Key> {
        self.place()
    }
}

impl Counted for Played {
    const FIGURES: &'static [&'static str] = &["gamesPlayed", "matches"];

    fn counts(&self) -> Option<(Time, Vec<i64>)> {
        Some((self.counted_at?, vec![1, 1]))
    }
}

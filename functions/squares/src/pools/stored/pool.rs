//! The pool item.

use std::{collections::BTreeSet, ops::Not};

use chrono::TimeDelta;
use parlor_platform::{
    Context, Result,
    store::{Body, Key, Record, Table},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::allowance::Used;
use crate::{
    rules::pool::{Person, Pool, PoolStatus, Scoring},
    stored::StoredGame,
    tables,
};

/// A code is a pool's id and then its secret, so that one read finds the pool.
pub(crate) const ID_LENGTH: usize = 16;
/// Letters and digits, which makes 95 bits.
const SECRET_LENGTH: usize = 16;
/// From the game's start.
pub(crate) const POOL_LIFE: TimeDelta = TimeDelta::days(90);
/// An expiry moves in steps, since every line of the pool then has to be written again.
const EXPIRY_STEP: TimeDelta = TimeDelta::weeks(1);
/// A pool that waits for its host is given a new life while it still has this long.
const RENEWED_WITHIN: TimeDelta = TimeDelta::days(30);
/// How long after the start a host is told that the pool is unfinished. The second comes a day before
/// a pool with no score lapses.
const REMINDERS: [TimeDelta; 4] =
    [TimeDelta::hours(6), TimeDelta::days(6), TimeDelta::days(30), TimeDelta::days(83)];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StoredPool {
    pub id: String,
    pub secret: String,
    /// The one before, by which a repeat of the request that replaced it is recognised.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaced_secret: Option<String>,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// `None` once they are deleted.
    pub host: Option<Host>,
    pub game: PoolGame,
    pub pool: Pool,
    pub version: u64,
    pub created_at: Time,
    pub expires_at: Time,
    /// When `expires_at` moved, until the pool's lines have the new one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extended_at: Option<Time>,
    /// When the host was last told to finish it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reminded_at: Option<Time>,
    /// Whether only the host can take and release squares.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_locked: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host_changes: Option<Used>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub releases: Option<Used>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Host {
    pub uid: PlayerId,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum PoolGame {
    /// The id of a game on the schedule.
    Listed(String),
    /// One that the host scores, and that no list shows.
    Own(Box<StoredGame>),
}

pub(crate) fn new_secret(ctx: &Context) -> String {
    ctx.new_id()[..SECRET_LENGTH].to_owned()
}

impl StoredPool {
    pub(crate) fn key_of(id: &str) -> Key {
        Key::new(format!("pool#{id}"), "pool")
    }

    pub(crate) fn code(&self) -> String {
        format!("{}{}", self.id, self.secret)
    }

    pub(crate) fn is_hosted_by(&self, uid: &PlayerId) -> bool {
        self.host.as_ref().is_some_and(|host| host.uid == *uid)
    }

    /// Those who can find its link: the host, and the players in it who have not been removed.
    pub(crate) fn members(&self) -> BTreeSet<&PlayerId> {
        let players = self.pool.everyone().filter(|it| !it.is_removed).filter_map(Person::uid);
        players.chain(self.host.iter().map(|host| &host.uid)).collect()
    }

    /// Every player whose name it holds. Each has a line, by which their deletion finds the pool.
    pub(crate) fn named(&self) -> BTreeSet<&PlayerId> {
        let players = self.pool.everyone().filter_map(Person::uid);
        players.chain(self.host.iter().map(|host| &host.uid)).collect()
    }

    /// The listed game whose news it still needs.
    pub(crate) fn followed_game(&self) -> Option<&str> {
        match &self.game {
            PoolGame::Listed(id) if self.pool.status() != PoolStatus::Cancelled => Some(id),
            _ => None,
        }
    }

    /// Makes a change, and counts it in `version` if it was one.
    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.clone();
        let outcome = change(self);
        self.version += u64::from(*self != before);
        outcome
    }

    /// Brings a pool with its own game in line with that. Only a game with no score at all lapses.
    pub(crate) fn follow_own_game(&mut self, now: Time) {
        let PoolGame::Own(own) = &mut self.game else { return };
        if own.game.has_been_played() || self.pool.has_results() {
            own.game.allow_more_time(now);
        }
        own.advance(now);
        self.pool.follow(&own.game, Scoring::ByHost, now);
        let start = own.game.start();
        self.outlast(start, now);
    }

    /// Brings a pool in line with its listed game. If that is cancelled after a period was decided, the
    /// pool gets a game of its own, for the host to finish.
    pub(crate) fn follow_listed_game(&mut self, listed: &StoredGame, now: Time) {
        let game = &listed.game;
        self.pool.follow(game, Scoring::Listed, now);
        if !game.is_unconfirmed() {
            self.outlast(game.start(), now);
        }
        if game.is_cancelled() && !self.pool.is_over() {
            let mut own =
                StoredGame::new(&self.id, &listed.home_team, &listed.away_team, game.start(), now);
            own.game = self.pool.resume(game, now);
            // A view's version includes its game's, and must not fall.
            own.version = listed.version;
            self.game = PoolGame::Own(Box::new(own));
            self.reminded_at = Some(now);
        }
    }

    /// Puts the expiry off, if it is less than a whole life after `start`.
    fn outlast(&mut self, start: Time, now: Time) {
        let short_by = (start - self.expires_at + POOL_LIFE).num_seconds();
        if short_by <= 0 || self.pool.status() == PoolStatus::Cancelled {
            return;
        }
        let steps = (short_by - 1) / EXPIRY_STEP.num_seconds() + 1;
        if let Some(later) = self.expires_at.checked_add_signed(EXPIRY_STEP * steps as i32) {
            self.expires_at = later;
            self.extended_at = Some(now);
        }
    }

    /// When the clock next acts on a pool with its own game.
    fn own_game_deadline(&self) -> Option<Time> {
        let PoolGame::Own(own) = &self.game else { return None };
        let draw_time = own.game.sure_start().filter(|_| self.pool.status() == PoolStatus::Open);
        draw_time.into_iter().chain(own.game.next_deadline()).min().filter(|_| !self.pool.is_over())
    }

    /// When its expiry is put off, while it has winners and a host who can still finish it.
    fn next_renewal(&self) -> Option<Time> {
        let waits_for_host = self.host.is_some() && self.pool.has_results() && !self.pool.is_over();
        waits_for_host.then(|| self.expires_at - RENEWED_WITHIN)
    }

    fn next_reminder(&self) -> Option<Time> {
        let PoolGame::Own(own) = &self.game else { return None };
        if self.host.is_none() || self.pool.is_over() {
            return None;
        }
        let after = self.reminded_at.unwrap_or(self.created_at);
        let mut times = REMINDERS.iter().filter_map(|&it| own.game.start().checked_add_signed(it));
        times.find(|&time| after < time)
    }
}

impl Record for StoredPool {
    const TABLE: Table = tables::POOLS;
    const KIND: &'static str = "pool";
    /// Format 2 only adds fields that have defaults.
    const FORMAT: u32 = 2;

    fn key(&self) -> Key {
        Self::key_of(&self.id)
    }

    fn upgrade(body: &Body) -> Result<Self> {
        let mut stored: Self = body.read()?;
        stored.pool.number_namesakes();
        Ok(stored)
    }

    fn to_body(&self) -> Result<Body> {
        let has_first_shape = self.pool.has_first_shape()
            && self.extended_at.is_none()
            && self.reminded_at.is_none()
            && !self.is_locked;
        Body::new(if has_first_shape { 1 } else { 2 }, self)
    }

    fn advance(&mut self, now: Time) {
        if self.own_game_deadline().is_some_and(|deadline| deadline <= now) {
            self.change(|stored| stored.follow_own_game(now));
        }
        if self.next_reminder().is_some_and(|reminder| reminder <= now) {
            self.change(|stored| stored.reminded_at = Some(now));
        }
        if self.next_renewal().is_some_and(|renewal| renewal <= now) {
            self.change(|stored| stored.outlast(now, now));
        }
    }

    /// A listed game's deadlines are its [`FollowedGame`](super::FollowedGame)'s.
    fn next_deadline(&self) -> Option<Time> {
        let deadlines =
            [self.own_game_deadline(), self.next_reminder(), self.next_renewal(), self.extended_at];
        deadlines.into_iter().flatten().min()
    }

    fn discard_at(&self) -> Option<Time> {
        self.next_renewal().is_none().then_some(self.expires_at)
    }
}

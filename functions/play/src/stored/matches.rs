//! The match item, and the code that leads to it.

use std::ops::{Deref, DerefMut};

use chrono::TimeDelta;
use parlor_core::{
    area::Backfill,
    invite::{self, InviteCode, Lobby},
    players::OnlineStats,
    ranked::{Keeper, timed_out_key},
    tables,
};
use parlor_platform::{
    Result,
    store::{Body, Key, Record, Table},
};
use parlor_rules::{
    PlayerId, Time,
    play::{
        Seat,
        engine::{Match, Player, Status},
    },
    rating::{self, Unrated},
};
use serde::{Deserialize, Serialize};

const CLOSED_LOBBY_LIFE: TimeDelta = TimeDelta::days(30);

/// Gives the matches of earlier releases their expiry, their reminder, or their place among those that ended on time.
pub(crate) const INDEX_MATCHES: Backfill = Backfill::rewrite::<StoredMatch>("index-play-matches");

/// A match, with what ties it to other items.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StoredMatch {
    pub id: String,
    /// The code that its lobby was opened under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<InviteCode>,
    /// The match that its players agreed to play next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rematch_id: Option<String>,
    /// By seat, once it has been rated. They stay if it is annulled.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ratings: Vec<RatingStep>,
    /// Why it does not count, if it was meant to or has been annulled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unrated: Option<Unrated>,
    r#match: Match,
}

/// What a match did to one seat's rating. A player's steps make a chain, which the audit follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RatingStep {
    pub change: i32,
    /// The record that it left. A bot has none, nor has a deleted player.
    pub after: Option<OnlineStats>,
    /// The [link](super::Link) before this one.
    pub previous: Option<String>,
}

impl StoredMatch {
    pub(crate) fn new(id: &str, r#match: Match) -> Self {
        Self {
            id: id.to_owned(),
            code: None,
            rematch_id: None,
            ratings: Vec::new(),
            unrated: None,
            r#match,
        }
    }

    pub(crate) fn key_of(id: &str) -> Key {
        Key::new(format!("match#{id}"), "match")
    }

    /// This match as an operator is shown it, who is not invited.
    pub(crate) fn without_code(self) -> Self {
        Self { code: None, ..self }
    }

    pub(crate) fn is_annulled(&self) -> bool {
        self.unrated == Some(Unrated::Annulled)
    }

    /// What it moved the rating of `seat` by, whether or not that has been annulled.
    pub(crate) fn moved(&self, seat: Seat) -> Option<i32> {
        let RatingStep { change, after, .. } = *self.ratings.get(seat)?;
        let start = self.players[seat].rating;
        Some(after.map_or(change, |after| rating::really_moved(start, change, after.elo)))
    }

    /// By seat, if it has been rated and not annulled.
    pub(crate) fn rating_changes(&self) -> Option<Vec<i32>> {
        let seats = 0..self.players.len();
        seats.map(|seat| self.moved(seat).filter(|_| self.unrated.is_none())).collect()
    }

    /// When it is deleted, if it is a lobby that closed unplayed.
    pub(crate) fn expires_at(&self) -> Option<Time> {
        Some(self.ended_at.filter(|_| self.started_at.is_none())? + CLOSED_LOBBY_LIFE)
    }
}

impl Deref for StoredMatch {
    type Target = Match;

    fn deref(&self) -> &Match {
        &self.r#match
    }
}

impl DerefMut for StoredMatch {
    fn deref_mut(&mut self) -> &mut Match {
        &mut self.r#match
    }
}

impl Record for StoredMatch {
    const TABLE: Table = tables::PLAY;
    const KIND: &'static str = "playMatch";
    /// Format 2 adds `unrated`, without which older code would rate the match after all.
    const FORMAT: u32 = 2;

    fn key(&self) -> Key {
        Self::key_of(&self.id)
    }

    fn to_body(&self) -> Result<Body> {
        Body::new(if self.unrated.is_some() { 2 } else { 1 }, self)
    }

    fn lookup_key(&self) -> Option<Key> {
        let can_be_annulled = self.is_ranked && !self.is_annulled();
        let ended_at = self.ended_at.filter(|_| can_be_annulled && self.ended_on_time());
        Some(timed_out_key(&self.id, ended_at?))
    }

    /// The relay's filter takes every `noteworthy` write, and so passes over a fast match's actions.
    fn status(&self) -> Option<&'static str> {
        let is_noteworthy = |player: &Player| {
            let is_told = player.turn.is_some_and(|turn| turn.is_announced || turn.is_reminded);
            is_told || player.leaves_at.is_some() || player.has_run_out_of_time()
        };
        Some(match self.r#match.status() {
            Status::Completed => "completed",
            Status::Abandoned => "abandoned",
            _ if self.players.iter().any(is_noteworthy) => "noteworthy",
            Status::Lobby => "lobby",
            Status::Active => "active",
        })
    }

    /// Clocks need the game's code, so a [`LoadedMatch`](crate::commits::LoadedMatch) plays those out.
    fn advance(&mut self, now: Time) {
        if self.rematch_id.is_none() {
            self.lapse_offers(now);
        }
        self.remind(now);
    }

    fn next_deadline(&self) -> Option<Time> {
        self.due_at().into_iter().chain(self.reminder_at()).min().or(self.expires_at())
    }
}

impl Keeper for StoredMatch {
    const WALKOVERS: &'static str = "playWalkovers";

    fn pairing(&self) -> Vec<&str> {
        self.humans().map(|(_, uid)| uid.as_str()).chain([self.game.as_str()]).collect()
    }
}

/// An invite code that is taken.
pub(crate) type LobbyCode = invite::LobbyCode<StoredMatch>;

impl Lobby for StoredMatch {
    const CODE_KIND: &'static str = "playCode";
    const CODE_KEPT_FOR: TimeDelta = TimeDelta::days(1);

    fn match_key(id: &str) -> Key {
        Self::key_of(id)
    }

    fn people(&self) -> Vec<PlayerId> {
        self.humans().map(|(_, uid)| uid.clone()).collect()
    }
}

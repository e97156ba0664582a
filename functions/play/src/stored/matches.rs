//! The match item, and the code that leads to it.

use std::ops::{Deref, DerefMut};

use chrono::TimeDelta;
use parlor_core::{
    area::Backfill,
    fingerprint::fingerprint,
    invite::{self, InviteCode, Lobby},
    players::OnlineStats,
    ranked::{Keeper, timed_out_key},
    tables,
};
use parlor_platform::{
    Context, Result,
    store::{Body, Key, Query, Record, Table},
};
use parlor_rules::{
    PlayerId, Time,
    play::{
        Seat,
        engine::{Match, MatchOfFormat2, News, Player, Status},
    },
    rating::{self, Unrated},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::deflated;

const CLOSED_LOBBY_LIFE: TimeDelta = TimeDelta::days(30);

/// Gives the matches of earlier releases their expiry, their reminder, or their place among those that ended on time.
pub(crate) const INDEX_MATCHES: Backfill = Backfill::rewrite::<StoredMatch>("index-play-matches");

/// A match, with what ties it to other items. It is stored [deflated], in the order of its fields.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoredMatch {
    pub id: String,
    /// The code that its lobby was opened under.
    pub code: Option<InviteCode>,
    /// The secret in its link for spectators.
    pub watch_key: Option<[u8; 12]>,
    /// How many such links it has had.
    pub watch_links: u8,
    /// The match that its players agreed to play next.
    pub rematch_id: Option<String>,
    /// By seat, once it has been rated. They stay if it is annulled.
    pub ratings: Vec<RatingStep>,
    /// Why it does not count, if it was meant to or has been annulled.
    pub unrated: Option<Unrated>,
    r#match: Match,
    /// What the commit that has just saved it played, for the steps of its answer and its pushes. It is not stored.
    pub news: Option<News>,
}

impl Serialize for StoredMatch {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self {
            id,
            code,
            watch_key,
            watch_links,
            rematch_id,
            ratings,
            unrated,
            r#match,
            news: _,
        } = self;
        deflated::serialize(
            &(id, code, watch_key, watch_links, rematch_id, ratings, unrated, r#match),
            to,
        )
    }
}

impl<'de> Deserialize<'de> for StoredMatch {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (id, code, watch_key, watch_links, rematch_id, ratings, unrated, r#match) =
            deflated::deserialize(from)?;
        Ok(Self {
            id,
            code,
            watch_key,
            watch_links,
            rematch_id,
            ratings,
            unrated,
            r#match,
            news: None,
        })
    }
}

/// Format 1 is the same, without `unrated`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Format2 {
    id: String,
    code: Option<InviteCode>,
    rematch_id: Option<String>,
    #[serde(default)]
    ratings: Vec<RatingStep>,
    unrated: Option<Unrated>,
    r#match: MatchOfFormat2,
}

/// What a match did to one seat's rating. A player's steps make a chain, which the audit follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RatingStep {
    pub change: i32,
    /// The record that it left. A bot has none, nor has a deleted player or one who never acted.
    pub after: Option<OnlineStats>,
    /// The [link](super::Link) before this one.
    pub previous: Option<String>,
}

impl StoredMatch {
    pub(crate) fn new(id: &str, r#match: Match) -> Self {
        Self {
            id: id.to_owned(),
            code: None,
            watch_key: None,
            watch_links: 0,
            rematch_id: None,
            ratings: Vec::new(),
            unrated: None,
            r#match,
            news: None,
        }
    }

    pub(crate) fn key_of(id: &str) -> Key {
        Key::new(format!("match#{id}"), "match")
    }

    /// The open lobbies of a game, newest first, by an index that may lag.
    pub(crate) fn open_tables<'a>(ctx: &'a Context, game: &str) -> Query<'a, Self> {
        ctx.lookup(tables_of(game)).reversed()
    }

    /// The match whose link for spectators has this code.
    pub(crate) async fn watched_by(ctx: &Context, code: &str) -> Result<Option<Self>> {
        let Some((id, _)) = code.rsplit_once('-') else { return Ok(None) };
        let found = ctx.get::<Self>(Self::key_of(id)).await?;
        // Comparing digests takes as long however much of the code is right.
        let is_right = |own: String| fingerprint(&own) == fingerprint(code);
        Ok(found.filter(|stored| stored.watch_code().is_some_and(is_right)))
    }

    pub(crate) fn watch_code(&self) -> Option<String> {
        Some(format!("{}-{}", self.id, hex::encode(self.watch_key?)))
    }

    /// This match as an operator is shown it, who is not invited.
    pub(crate) fn without_code(self) -> Self {
        Self { code: None, watch_key: None, ..self }
    }

    /// The match that followed this one, unless it went on without this player.
    pub(crate) fn rematch_of(&self, uid: &PlayerId) -> Option<String> {
        let is_in_party = self.rematch_party().any(|seat| self.players[seat].uid() == Some(uid));
        self.rematch_id.clone().filter(|_| is_in_party)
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
    const FORMAT: u32 = 3;

    fn key(&self) -> Key {
        Self::key_of(&self.id)
    }

    fn upgrade(body: &Body) -> Result<Self> {
        let Format2 { id, code, rematch_id, ratings, unrated, r#match } = body.read()?;
        Ok(Self { code, rematch_id, ratings, unrated, ..Self::new(&id, r#match.into()) })
    }

    fn lookup_key(&self) -> Option<Key> {
        if self.lobby.is_open {
            let place = format!("{:015}#{}", self.created_at.timestamp_millis(), self.id);
            return Some(Key::new(tables_of(&self.game), place));
        }
        let can_be_annulled = self.is_ranked && !self.is_annulled();
        let ended_at = self.ended_at.filter(|_| can_be_annulled && self.ended_on_time());
        Some(timed_out_key(&self.id, ended_at?))
    }

    /// The relay's filter takes every `noteworthy` write, and so passes over a fast match's actions.
    fn status(&self) -> Option<&'static str> {
        let is_noteworthy = |player: &Player| {
            let is_told = player.turn.is_some_and(|turn| turn.is_announced || turn.is_reminded);
            is_told || player.leaves_at.is_some() || player.is_away()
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

fn tables_of(game: &str) -> String {
    format!("tables#{game}")
}

impl Keeper for StoredMatch {
    const WALKOVERS: &'static str = "playWalkovers";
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

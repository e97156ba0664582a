//! The stored player.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

use chrono::TimeDelta;
use parlor_platform::{
    Code, Context, Error, Result,
    store::{Body, Key, Record, Table, Tx},
};
use parlor_rules::{
    Difficulty, PlayerId, Time,
    rating::{self, Score},
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    boards::{BoardName, overall_position},
    credentials::Secret,
    identity::IdentityId,
    name::{DisplayName, FORMER_PLAYER, is_numbered},
    suspension::Suspension,
};
use crate::{
    leaderboard::{Position, Ranked},
    tables,
};

/// A player. One who has no profile does not exist.
///
/// The leaderboards repeat parts of it, so other areas change it only through [`rename`](super::rename) and
/// [`record_rated_game`](super::record_rated_game).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    pub uid: PlayerId,
    pub display_name: String,
    pub is_guest: bool,
    pub stats: OnlineStats,
    /// The rated games that were played here, and not in an app that the player came from.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub by_difficulty: BTreeMap<Difficulty, DifficultyStats>,
    /// What `stats` started from, if the operator imported the player's name or stats. A rating that
    /// came after a game or an adjustment here is not in it, but is an adjustment of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub imported: Option<OnlineStats>,
    pub created_at: Time,
    /// The SHA-256 of a guest's first refresh token, which release 0.2.0 knows no other place for.
    /// Empty once that session is signed out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) refresh_hash: Option<String>,
    /// The outside identities that sign in as this player.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) identities: Vec<IdentityId>,
    /// Whether the sign-in that made the profile gave it its name. Release 0.1.0 does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) named_by_provider: Option<bool>,
    /// While it is here, the player is on no leaderboard. One that has run out stays until a sweep.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) suspension: Option<Suspension>,
    /// When a session was last signed out, in wall time. Release 0.2.0 drops it, and so leaves such
    /// a session's token the rest of its hour, as it does anyway.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) signed_out_at: Option<Time>,
}

/// A player's record in rated games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OnlineStats {
    pub elo: u32,
    pub games_played: u32,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Default for OnlineStats {
    fn default() -> Self {
        Self { elo: rating::STARTING_RATING, games_played: 0, wins: 0, losses: 0, draws: 0 }
    }
}

impl fmt::Display for OnlineStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { elo, games_played, wins, losses, draws } = self;
        write!(f, "{elo} after {games_played} games ({wins} won, {losses} lost, {draws} drawn)")
    }
}

impl OnlineStats {
    /// Counts a rated game that was worth `change`.
    pub fn add_game(&mut self, score: Score, change: i32) {
        self.elo = rating::apply(self.elo, change);
        self.games_played = self.games_played.saturating_add(1);
        let count = self.count_of(score);
        *count = count.saturating_add(1);
    }

    /// Takes an annulled game off the counts.
    pub fn remove_game(&mut self, score: Score) {
        self.games_played = self.games_played.saturating_sub(1);
        let count = self.count_of(score);
        *count = count.saturating_sub(1);
    }

    fn count_of(&mut self, score: Score) -> &mut u32 {
        match score {
            Score::Win => &mut self.wins,
            Score::Draw => &mut self.draws,
            Score::Loss => &mut self.losses,
        }
    }
}

/// A player's rated games at one difficulty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DifficultyStats {
    pub wins: u32,
    /// The shortest win by filling the zone, in milliseconds.
    pub fastest_ms: Option<u32>,
}

impl Profile {
    /// Whether they are new to the game in which they have this `record`. An imported player is
    /// older than their profile, and their games may have come without results.
    pub fn is_newcomer(&self, record: OnlineStats, now: Time) -> bool {
        let age = if self.imported.is_some() { TimeDelta::MAX } else { now - self.created_at };
        let not_won = record.losses.saturating_add(record.draws);
        rating::is_newcomer(record.games_played.saturating_sub(not_won), age)
    }

    /// A player who has not played, and whom nobody can sign in as yet.
    pub fn new(uid: PlayerId, name: DisplayName, now: Time) -> Self {
        Self {
            uid,
            display_name: name.into(),
            is_guest: false,
            stats: OnlineStats::default(),
            by_difficulty: BTreeMap::new(),
            imported: None,
            created_at: now,
            refresh_hash: None,
            identities: Vec::new(),
            named_by_provider: None,
            suspension: None,
            signed_out_at: None,
        }
    }

    pub(super) fn guest(uid: PlayerId, name: DisplayName, token: &Secret, now: Time) -> Self {
        let refresh_hash = Some(hex::encode(Sha256::digest(&token.0)));
        Self { is_guest: true, refresh_hash, ..Self::new(uid, name, now) }
    }

    /// The [`Secret::hash`] of a guest's first refresh token, unless that is signed out.
    pub(super) fn first_session_hash(&self) -> Option<&str> {
        self.refresh_hash.as_deref()?.get(..32)
    }

    /// The hash is emptied and not removed, or the profile would pass for an unclaimed one.
    pub(super) fn end_first_session(&mut self) {
        if let Some(hash) = &mut self.refresh_hash {
            hash.clear();
        }
    }

    /// Where a player's profile is stored.
    pub fn key_of(uid: &PlayerId) -> Key {
        Key::new(format!("player#{uid}"), "profile")
    }

    /// Loads the player whom an operator has named.
    pub(crate) async fn load(tx: &Tx, uid: &PlayerId) -> Result<Self> {
        tx.load(Self::key_of(uid)).await?.ok_or_else(no_such_player)
    }

    /// Reads the player whom an operator has named.
    pub async fn read(ctx: &Context, uid: &PlayerId) -> Result<Self> {
        ctx.get(Self::key_of(uid)).await?.ok_or_else(no_such_player)
    }

    /// The suspension that holds at `now`.
    pub fn suspension_at(&self, now: Time) -> Option<&Suspension> {
        self.suspension.as_ref().filter(|suspension| suspension.holds_at(now))
    }

    /// Refuses with `SUSPENDED` while the player may neither start play nor spend.
    pub fn require_unsuspended(&self, now: Time) -> Result<()> {
        self.suspension_at(now).map_or(Ok(()), |suspension| Err(suspension.refusal()))
    }

    /// Whether Parlor made them as a guest, so that any identity was linked later.
    pub(crate) fn began_as_guest(&self) -> bool {
        self.refresh_hash.is_some()
    }

    /// Whether it was imported, and still waits for its owner's first sign-in.
    pub(super) fn is_unclaimed(&self) -> bool {
        !self.began_as_guest() && self.identities.is_empty()
    }

    /// Whether the player came with a name, from an import or a sign-in provider. Where that was not
    /// noted, anyone who began with a full sign-in is taken to have.
    pub(super) fn came_with_name(&self) -> bool {
        let began_signed_in = !self.is_guest && !self.began_as_guest();
        !is_numbered(&self.display_name)
            && (self.imported.is_some() || self.named_by_provider.unwrap_or(began_signed_in))
    }

    /// Whether it is on the overall leaderboard.
    pub(super) fn is_ranked(&self) -> bool {
        self.stats.games_played > 0 && self.suspension.is_none()
    }
}

impl Record for Profile {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "profile";
    /// Format 2 adds the suspension, which older code would drop, and then count the player out of
    /// the leaderboards a second time.
    const FORMAT: u32 = 2;

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn to_body(&self) -> Result<Body> {
        Body::new(if self.suspension.is_some() { 2 } else { 1 }, self)
    }

    fn next_deadline(&self) -> Option<Time> {
        self.suspension.as_ref()?.until
    }

    fn lookup_key(&self) -> Option<Key> {
        self.is_ranked().then(|| BoardName::Overall.board().place(&self.position()))
    }
}

impl Ranked for Profile {
    fn position(&self) -> Position {
        overall_position(&self.uid, self.stats.elo, self.stats.games_played)
    }
}

/// The refusal of a uid that an operator has named.
pub fn no_such_player() -> Error {
    Error::not_found("There is no such player.")
}

/// The refusal of a token whose player was deleted.
pub(crate) fn gone() -> Error {
    Code::UNAUTHENTICATED.because("This player no longer exists.")
}

/// Display names, looked up when they are shown so that a new name or a deletion takes effect everywhere.
pub struct Names(HashMap<PlayerId, Profile>);

impl Names {
    /// The player's name, or a stand-in if they are gone.
    pub fn of(&self, uid: &PlayerId) -> &str {
        self.0.get(uid).map_or(FORMER_PLAYER, |profile| profile.display_name.as_str())
    }

    /// Whether the player existed when the names were read.
    pub(crate) fn has(&self, uid: &PlayerId) -> bool {
        self.0.contains_key(uid)
    }

    /// Whether what happened to `uid` at `time` happened to an account that was deleted since. Only
    /// an outside identity can have its uid again.
    pub(crate) fn is_from_earlier_account(&self, uid: &PlayerId, time: Time) -> bool {
        self.0.get(uid).is_some_and(|profile| {
            !profile.identities.is_empty()
                && time.timestamp_millis() < profile.created_at.timestamp_millis()
        })
    }
}

/// Reads the names of `uids` in one batch.
pub async fn names(ctx: &Context, uids: Vec<PlayerId>) -> Result<Names> {
    let profiles: Vec<Profile> =
        ctx.get_many(uids.iter().map(Profile::key_of).collect::<Vec<_>>()).await?;
    Ok(Names(profiles.into_iter().map(|profile| (profile.uid.clone(), profile)).collect()))
}

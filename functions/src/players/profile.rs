//! The stored player.

use std::collections::{BTreeMap, HashMap};

use parlor_platform::{
    Code, Context, Error, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time, puzzle::Difficulty, sudoku::elo};
use serde::{Deserialize, Serialize};

use super::{Caller, DisplayName, identity::IdentityId, leaderboard};
use crate::tables;

/// Stands in for the name of a player who is gone.
pub const FORMER_PLAYER: &str = "Former player";

/// A player. One who has no profile does not exist.
///
/// The leaderboards repeat parts of it, so other areas change it only through [`rename`] and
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
    /// What `stats` started from, if the operator brought the player over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub imported: Option<OnlineStats>,
    pub created_at: Time,
    /// The SHA-256 of a guest's refresh token.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) refresh_hash: Option<String>,
    /// The outside identities that sign in as this player.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) identities: Vec<IdentityId>,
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
        Self { elo: elo::STARTING_RATING, games_played: 0, wins: 0, losses: 0, draws: 0 }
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
        }
    }

    /// Where a player's profile is stored.
    pub fn key_of(uid: &PlayerId) -> Key {
        Key::new(format!("player#{uid}"), "profile")
    }

    /// Whether it was brought over, and still waits for its owner's first sign-in.
    pub(super) fn is_unclaimed(&self) -> bool {
        self.refresh_hash.is_none() && self.identities.is_empty()
    }

    /// Stages this profile, and brings the leaderboards in line with it.
    pub(super) async fn save(&self, tx: &Tx) -> Result<()> {
        let before = tx.load::<Self>(self.key()).await?;
        tx.put(self)?;
        leaderboard::follow(tx, before.as_ref(), Some(self)).await
    }
}

impl Record for Profile {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "profile";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn lookup_key(&self) -> Option<Key> {
        leaderboard::overall_place(self)
    }
}

/// Loads the caller's profile, so that the commit lands only while they exist.
pub async fn require(tx: &Tx, caller: &Caller) -> Result<Profile> {
    tx.load(Profile::key_of(&caller.uid)).await?.ok_or_else(gone)
}

/// The refusal of a token whose player was deleted.
pub fn gone() -> Error {
    Code::UNAUTHENTICATED.because("This player no longer exists.")
}

/// Gives a profile that this attempt has loaded a new name. The same name again costs nothing.
pub async fn rename(tx: &Tx, profile: &mut Profile, name: DisplayName) -> Result<()> {
    profile.display_name = name.into();
    profile.save(tx).await
}

/// Display names, looked up when they are shown so that a new name or a deletion takes effect everywhere.
pub struct Names(HashMap<PlayerId, String>);

impl Names {
    /// The player's name, or a stand-in if they are gone.
    pub fn of(&self, uid: &PlayerId) -> &str {
        self.0.get(uid).map_or(FORMER_PLAYER, String::as_str)
    }

    /// Whether the player existed when the names were read.
    pub fn has(&self, uid: &PlayerId) -> bool {
        self.0.contains_key(uid)
    }
}

/// Reads the names of `uids` in one batch.
pub async fn names(ctx: &Context, uids: Vec<PlayerId>) -> Result<Names> {
    let profiles: Vec<Profile> =
        ctx.get_many(uids.iter().map(Profile::key_of).collect::<Vec<_>>()).await?;
    Ok(Names(profiles.into_iter().map(|profile| (profile.uid, profile.display_name)).collect()))
}

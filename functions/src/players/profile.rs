//! The stored player.

use std::collections::HashMap;

use parlor_platform::{
    Code, Context, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time, sudoku::elo};
use serde::{Deserialize, Serialize};

use super::Caller;
use crate::tables;

/// Stands in for the name of a player who is gone.
const FORMER_PLAYER: &str = "Former player";

/// A player. One who has no profile does not exist.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    pub uid: PlayerId,
    pub display_name: String,
    pub is_guest: bool,
    pub stats: OnlineStats,
    pub created_at: Time,
    /// The SHA-256 of a guest's refresh token.
    pub(super) refresh_hash: Option<String>,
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

impl Profile {
    /// Where a player's profile is stored.
    pub fn key_of(uid: &PlayerId) -> Key {
        Key::new(format!("player#{uid}"), "profile")
    }
}

impl Record for Profile {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "profile";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }
}

/// Loads the caller's profile, so that the commit lands only while they exist.
pub async fn require(tx: &Tx, caller: &Caller) -> Result<Profile> {
    let profile = tx.load(Profile::key_of(&caller.uid)).await?;
    profile.ok_or_else(|| Code::UNAUTHENTICATED.because("This player no longer exists."))
}

/// Display names, looked up when they are shown so that a new name or a deletion takes effect everywhere.
pub struct Names(HashMap<PlayerId, String>);

impl Names {
    /// The player's name, or a stand-in if they are gone.
    pub fn of(&self, uid: &PlayerId) -> &str {
        self.0.get(uid).map_or(FORMER_PLAYER, String::as_str)
    }
}

/// Reads the names of `uids` in one batch.
pub async fn names(ctx: &Context, uids: Vec<PlayerId>) -> Result<Names> {
    let profiles: Vec<Profile> =
        ctx.get_many(uids.iter().map(Profile::key_of).collect::<Vec<_>>()).await?;
    Ok(Names(profiles.into_iter().map(|profile| (profile.uid, profile.display_name)).collect()))
}

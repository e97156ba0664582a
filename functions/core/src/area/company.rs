//! An area's part in finding the people whom a player knows, and in inviting them.

use chrono::TimeDelta;
use futures::future::BoxFuture;
use parlor_platform::{Context, Result};
use parlor_rules::{PlayerId, Time};

use super::Switch;
use crate::invite::InviteCode;

/// Who plays with whom in an area's games. It is read when a player asks, so a match pays nothing for it.
pub trait Company: Sync {
    /// The people in the player's latest matches, in any order. Read [`Meeting::MATCHES_READ`] of each game.
    fn meetings<'a>(
        &'a self,
        ctx: &'a Context,
        uid: &'a PlayerId,
    ) -> BoxFuture<'a, Result<Vec<Meeting>>>;

    /// The lobby with this code, if it is one of this area's and still takes guests.
    fn lobby<'a>(
        &'a self,
        ctx: &'a Context,
        code: &'a InviteCode,
    ) -> BoxFuture<'a, Result<Option<OpenLobby>>>;
}

/// One person's seat in a match that began.
pub struct Meeting {
    pub uid: PlayerId,
    pub game: Switch,
    /// When the match ended, or when it began if it is under way.
    pub at: Time,
}

impl Meeting {
    /// How many of a player's matches of one game are looked through.
    pub const MATCHES_READ: usize = 50;
    /// How long a meeting counts for.
    pub const LATELY: TimeDelta = TimeDelta::days(90);
}

/// A lobby that waits for a guest.
pub struct OpenLobby {
    pub game: Switch,
    /// The people who are in it.
    pub players: Vec<PlayerId>,
    pub closes_at: Time,
}

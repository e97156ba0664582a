//! A player's one place in a game's ranked play.

use std::fmt;

use parlor_core::{
    fingerprint::fingerprint,
    queue::{Place, QueueTicket},
    tables,
};
use parlor_platform::store::{Key, Record, Table};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::keys::PerGame;

/// Those who want one game with the same settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Bucket(String);

impl Bucket {
    pub(crate) fn new(game: &str, settings: &str) -> Self {
        Self(format!("{game}#{}", fingerprint(settings)))
    }
}

impl fmt::Display for Bucket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ticket {
    pub uid: PlayerId,
    pub game: String,
    pub place: Place<Bucket>,
}

impl PerGame for Ticket {
    const PREFIX: &str = "ticket#";
}

impl QueueTicket for Ticket {
    type Bucket = Bucket;

    fn place(&self) -> Place<Bucket> {
        self.place.clone()
    }
}

impl Record for Ticket {
    const TABLE: Table = tables::PLAY;
    const KIND: &'static str = "playTicket";

    fn key(&self) -> Key {
        Self::key_of(&self.uid, &self.game)
    }

    fn advance(&mut self, now: Time) {
        self.place.advance(now);
    }

    fn next_deadline(&self) -> Option<Time> {
        self.place.next_deadline()
    }

    fn lookup_key(&self) -> Option<Key> {
        self.place.lookup_key()
    }
}

//! A player's one place in a game's ranked play.

use parlor_core::{
    fingerprint::fingerprint,
    queue::{Place, QueueTicket},
    tables,
};
use parlor_platform::store::{Key, Record, Table};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::keys::PerGame;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ticket {
    pub uid: PlayerId,
    pub game: String,
    pub place: Place<String>,
}

impl Ticket {
    /// Stands for those who want one game with the same settings and seats. Two seats go unsaid, as
    /// in the tickets of release 0.2.0.
    pub(crate) fn bucket(game: &str, settings: &str, seats: usize) -> String {
        let bucket = format!("{game}#{}", fingerprint(settings));
        if seats == 2 { bucket } else { format!("{bucket}#{seats}-seats") }
    }
}

impl PerGame for Ticket {
    const PREFIX: &str = "ticket#";
}

impl QueueTicket for Ticket {
    type Bucket = String;

    fn place(&self) -> Place<String> {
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

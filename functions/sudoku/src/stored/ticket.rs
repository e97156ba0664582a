//! A player's one place in ranked play.

use parlor_core::queue::{self, Entrant, QueueTicket};
use parlor_platform::store::{Key, Record, Table};
use parlor_rules::{Difficulty, PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::matches::partition_of;
use crate::tables;

/// Whether a player is searching or seated. Both live in one item, so that one condition on it
/// keeps a player to one search and one ranked match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub uid: PlayerId,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    /// In the queue, for anyone to pick.
    Waiting(Searching),
    /// Out of time. Only the call that made it can still turn it into a match.
    Lapsed(Searching),
    /// In the ranked match with this id, which may be over by now.
    Seated(String),
}

/// The terms of a search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Searching {
    /// Tells this search from one that replaced it.
    pub id: String,
    pub name: String,
    pub rating: u32,
    pub difficulty: Difficulty,
    pub since: Time,
    pub until: Time,
}

impl Searching {
    fn entrant(&self, uid: &PlayerId) -> Entrant<Difficulty> {
        let Self { id, name, rating, difficulty, since, until } = self.clone();
        Entrant {
            uid: uid.clone(),
            search_id: id,
            name,
            rating,
            bucket: difficulty,
            since,
            until,
            allows_bot: None,
        }
    }

    fn of(
        Entrant { search_id, name, rating, bucket, since, until, .. }: Entrant<Difficulty>,
    ) -> Self {
        Self { id: search_id, name, rating, difficulty: bucket, since, until }
    }
}

impl Ticket {
    pub fn key_of(uid: &PlayerId) -> Key {
        Key::new(partition_of(uid), "ticket")
    }

    pub(crate) fn new(uid: &PlayerId, place: queue::Place<Difficulty>) -> Self {
        let place = match place {
            queue::Place::Waiting(entrant) => Place::Waiting(Searching::of(entrant)),
            queue::Place::Lapsed(entrant) => Place::Lapsed(Searching::of(entrant)),
            queue::Place::Seated(id) => Place::Seated(id),
        };
        Self { uid: uid.clone(), place }
    }
}

impl QueueTicket for Ticket {
    type Bucket = Difficulty;

    fn place(&self) -> queue::Place<Difficulty> {
        match &self.place {
            Place::Waiting(searching) => queue::Place::Waiting(searching.entrant(&self.uid)),
            Place::Lapsed(searching) => queue::Place::Lapsed(searching.entrant(&self.uid)),
            Place::Seated(id) => queue::Place::Seated(id.clone()),
        }
    }
}

impl Record for Ticket {
    const TABLE: Table = tables::SUDOKU;
    const KIND: &'static str = "ticket";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn advance(&mut self, now: Time) {
        let mut place = self.place();
        place.advance(now);
        *self = Self::new(&self.uid, place);
    }

    fn next_deadline(&self) -> Option<Time> {
        self.place().next_deadline()
    }

    fn lookup_key(&self) -> Option<Key> {
        self.place().lookup_key()
    }
}

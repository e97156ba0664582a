//! The match item.

use parlor_platform::store::{Key, Record, Table, Tx};
use parlor_platform::{Error, Result};
use parlor_rules::puzzle::Seat;
use parlor_rules::sudoku::Match;
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::{Played, packing};
use crate::invite::InviteCode;
use crate::sudoku::wire::names;
use crate::tables;

/// A match, with what ties it to other items.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredMatch {
    pub id: String,
    /// The code that its lobby was opened under.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<InviteCode>,
    /// The match that its players agreed to play next.
    #[serde(rename = "next", skip_serializing_if = "Option::is_none")]
    pub rematch_id: Option<String>,
    #[serde(with = "packing")]
    pub duel: Match,
}

impl StoredMatch {
    /// A match that has no code and no rematch.
    pub fn new(id: &str, duel: Match) -> Self {
        Self { id: id.to_owned(), code: None, rematch_id: None, duel }
    }

    /// Where the match `id` is stored.
    pub fn key_of(id: &str) -> Key {
        Key::new(format!("match#{id}"), "match")
    }

    /// Saves a new match, and enters it in its players' lists.
    pub(in crate::sudoku) fn create(self, tx: &Tx) -> Result<Self> {
        tx.put(&self)?;
        self.duel.humans().try_for_each(|(_, uid)| tx.put(&Played::new(uid, &self)))?;
        Ok(self)
    }

    /// Loads a match and the player's seat in it. To anyone else, it does not exist.
    pub(in crate::sudoku) async fn load_as(
        tx: &Tx,
        id: &str,
        uid: &PlayerId,
    ) -> Result<(Self, Seat)> {
        let found = tx.load::<Self>(Self::key_of(id)).await?;
        let seated = found.and_then(|stored| stored.duel.seat_of(uid).map(|seat| (stored, seat)));
        seated.ok_or_else(|| Error::not_found("You have no match with this `matchId`."))
    }
}

impl Record for StoredMatch {
    const TABLE: Table = tables::SUDOKU;
    const KIND: &'static str = "match";

    fn key(&self) -> Key {
        Self::key_of(&self.id)
    }

    fn status(&self) -> Option<&'static str> {
        Some(names::status(self.duel.status()))
    }

    fn advance(&mut self, now: Time) {
        self.duel.advance(now);
    }

    fn next_deadline(&self) -> Option<Time> {
        self.duel.next_deadline()
    }
}

//! The stored couple.

use parlor_platform::store::{Key, Record, Table};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use crate::tables;

/// Two players and their Love Points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Couple {
    pub(crate) id: String,
    /// In order of uid.
    pub(crate) players: [PlayerId; 2],
    /// Kept apart from what they earn here, so that repeating an import takes nothing away.
    pub(crate) imported_points: u64,
    earned_points: u64,
    /// Set when one of them leaves. The record then lasts only until its puzzles are deleted.
    pub(crate) parted_at: Option<Time>,
}

impl Couple {
    /// A couple with no points.
    pub fn new(id: String, mut players: [PlayerId; 2]) -> Self {
        players.sort();
        Self { id, players, imported_points: 0, earned_points: 0, parted_at: None }
    }

    /// The partition that holds a couple and its puzzles.
    pub fn partition(id: &str) -> String {
        format!("couple#{id}")
    }

    pub fn key_of(id: &str) -> Key {
        Key::new(Self::partition(id), "couple")
    }

    /// Who `uid` is with, if this is their couple and it has not parted.
    pub(crate) fn partner_of(&self, uid: &PlayerId) -> Option<&PlayerId> {
        let [first, second] = &self.players;
        let together = self.parted_at.is_none() && self.players.contains(uid);
        together.then_some(if first == uid { second } else { first })
    }

    pub fn love_points(&self) -> u64 {
        self.imported_points + self.earned_points
    }

    pub(crate) fn earn(&mut self, points: u32) {
        self.earned_points += u64::from(points);
    }
}

impl Record for Couple {
    const TABLE: Table = tables::MEMORY;
    const KIND: &'static str = "couple";

    fn key(&self) -> Key {
        Self::key_of(&self.id)
    }

    fn next_deadline(&self) -> Option<Time> {
        self.parted_at
    }
}

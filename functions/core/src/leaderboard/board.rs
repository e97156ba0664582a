//! A board, and the order of its entries.

use parlor_platform::store::{Key, Record};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};

/// A leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<'a> {
    /// Only a profile's boards have none.
    pub(crate) area: Option<&'a str>,
    pub(crate) name: &'a str,
    pub(crate) bands: Bands,
}

/// How a board's scores are shared out over partitions. It cannot change once the board has entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bands {
    /// Each has this many scores, which suits ratings.
    Even(u32),
    /// Each is twice as wide as the one below, which suits counts that are mostly small.
    Doubling,
}

/// A point in a board's order. The uid makes the order total, so pages neither repeat nor skip equals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// Higher comes first, and equals share a rank.
    pub score: u32,
    /// Among equals, lower comes first.
    pub tie_break: u32,
    pub uid: PlayerId,
}

/// A record that is an entry of a board. Its [`Record::lookup_key`] is [`Board::place`].
pub trait Ranked: Record {
    fn position(&self) -> Position;
}

impl<'a> Board<'a> {
    /// The board `name` among those of `area`. Both are in its keys, so neither can change.
    pub const fn new(area: &'a str, name: &'a str, bands: Bands) -> Self {
        Self { area: Some(area), name, bands }
    }

    pub(super) fn id(self) -> String {
        self.area.map_or_else(|| self.name.to_owned(), |area| format!("{area}:{}", self.name))
    }

    /// The key in the lookup index of the entry at `position`.
    pub fn place(self, position: &Position) -> Key {
        Key::new(self.partition(self.band(position.score)), position.sort_key())
    }

    pub(super) fn band(self, score: u32) -> u32 {
        match self.bands {
            Bands::Even(width) => score / width,
            Bands::Doubling => score.saturating_add(1).ilog2(),
        }
    }

    pub(super) fn partition(self, band: u32) -> String {
        format!("leaderboard#{}#{band}", self.id())
    }
}

impl Position {
    /// Rises from the top of the board to the bottom.
    pub(super) fn sort_key(&self) -> String {
        format!("{:08x}{:08x}{}", u32::MAX - self.score, self.tie_break, self.uid)
    }
}

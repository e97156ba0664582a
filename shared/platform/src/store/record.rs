use std::fmt;

use serde::{Serialize, de::DeserializeOwned};

use crate::{Context, Result, Time};

/// A table, known by the setting that holds its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Table(pub &'static str);

impl Table {
    pub(super) fn name(self, ctx: &Context) -> Result<&str> {
        ctx.required_setting(self.0)
    }
}

/// Where an item is, in a table or in its lookup index.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    /// The partition key.
    pub pk: String,
    /// The sort key.
    pub sk: String,
}

impl Key {
    /// A key.
    pub fn new(pk: impl Into<String>, sk: impl Into<String>) -> Self {
        Self { pk: pk.into(), sk: sk.into() }
    }

    /// Whether DynamoDB would take it. Reading a key that it would not finds nothing, so an
    /// absurd id in a request is a plain "not found".
    pub(super) fn is_possible(&self) -> bool {
        (1..=2048).contains(&self.pk.len()) && (1..=1024).contains(&self.sk.len())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {:?}", self.pk, self.sk)
    }
}

/// A value that is stored as one item. What it serializes to becomes the item's `body`: a map
/// for a struct, or one binary attribute for a type that packs itself into bytes.
pub trait Record: Serialize + DeserializeOwned + Clone + PartialEq + Send + Sync + 'static {
    /// The table that holds it.
    const TABLE: Table;
    /// The item's `kind`, for stream filters and sweeps.
    const KIND: &'static str;
    /// The newest format that this code reads, and the one that it writes.
    const FORMAT: u32 = 1;

    /// Where it is stored.
    fn key(&self) -> Key;

    /// The item's `status`, for stream filters.
    fn status(&self) -> Option<&'static str> {
        None
    }

    /// Plays out whatever fell due up to `now`. Every load in a commit calls it.
    fn advance(&mut self, _now: Time) {}

    /// When something must next be saved or done even if nobody opens the item. A time in the
    /// past keeps it due until the work is done.
    fn next_deadline(&self) -> Option<Time> {
        None
    }

    /// Its place in the table's lookup index. The index copies the whole item, so a record that
    /// has a place there pays for every write twice.
    fn lookup_key(&self) -> Option<Key> {
        None
    }

    /// When its space may be reclaimed. That happens days late, so no rule may rest on it.
    fn discard_at(&self) -> Option<Time> {
        None
    }
}

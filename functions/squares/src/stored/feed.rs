//! What the score feed keeps between its runs.

use parlor_platform::store::{Key, Record, Table};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

use crate::tables;

/// From when the feed counts its idle hour.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct LastFetch {
    pub at: Time,
}

pub(crate) fn last_fetch_key() -> Key {
    Key::new("feed", "feed")
}

impl Record for LastFetch {
    const TABLE: Table = tables::SQUARES;
    const KIND: &'static str = "feed";

    fn key(&self) -> Key {
        last_fetch_key()
    }
}

//! The mark that a couple was imported in bulk.

use parlor_core::fingerprint::fingerprint;
use parlor_platform::store::{Key, Record, Table};
use serde::{Deserialize, Serialize};

use super::couple::Couple;
use crate::tables;

/// It outlives the couple, so that a later import does not pair two who have parted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CoupleImportMark {
    /// A hash of the couple's id and players, so that it names nobody.
    hash: String,
}

impl CoupleImportMark {
    pub(crate) fn of(Couple { id, players: [first, second], .. }: &Couple) -> Self {
        Self { hash: fingerprint(&format!("{id}\n{first}\n{second}")) }
    }
}

impl Record for CoupleImportMark {
    const TABLE: Table = tables::MEMORY;
    const KIND: &'static str = "coupleImportMark";

    fn key(&self) -> Key {
        Key::new(format!("import#{}", self.hash), "import")
    }
}

//! Indexes that cannot be read yet, as on AWS after a deployment has added them.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::Mutex;
use crate::template::{TableSpec, listed};

/// The stages that a new index goes through. It takes writes in all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum IndexState {
    /// DynamoDB has not begun to fill it, and denies that it exists.
    Creating,
    /// DynamoDB is filling it from the items that are there.
    Filling,
    /// It can be read.
    Active,
}

pub(crate) struct Indexes {
    /// By `TABLE/INDEX`.
    states: Mutex<BTreeMap<String, IndexState>>,
    were_set: AtomicBool,
}

impl Indexes {
    pub(crate) fn all_active(tables: &[TableSpec]) -> Self {
        let mut states = BTreeMap::new();
        for TableSpec { name, properties } in tables {
            let indexes = listed(&properties["GlobalSecondaryIndexes"]);
            for index in indexes.filter_map(|index| index["IndexName"].as_str()) {
                states.insert(format!("{name}/{index}"), IndexState::Active);
            }
        }
        Self { states: Mutex::new(states), were_set: false.into() }
    }

    pub(crate) fn set(&self, index: &str, state: IndexState) -> Result<()> {
        let mut states = self.states.lock();
        let Some(known) = states.get_mut(index) else {
            let names: Vec<_> = states.keys().map(String::as_str).collect();
            bail!("there is no index {index:?}. The template has: {}", names.join(", "));
        };
        *known = state;
        self.were_set.store(true, SeqCst);
        Ok(())
    }

    pub(crate) fn were_set(&self) -> bool {
        self.were_set.load(SeqCst)
    }

    /// DynamoDB's words, if it would refuse to read this index.
    pub(crate) fn refusal(&self, table: &str, index: &str) -> Option<String> {
        let words = match self.states.lock().get(&format!("{table}/{index}"))? {
            IndexState::Creating => "The table does not have the specified index",
            IndexState::Filling => "Cannot read from backfilling global secondary index",
            IndexState::Active => return None,
        };
        Some(format!("{words}: {index}"))
    }
}

//! What DynamoDB's faults need to remember between calls.

use std::{
    collections::{HashMap, HashSet},
    time::Instant,
};

use serde_json::Value;

use super::Mutex;

/// How many answers, and how many writes, are remembered.
const REMEMBERED: usize = 1000;

#[derive(Default)]
pub(crate) struct FaultState {
    being_written: Mutex<HashSet<String>>,
    /// The last answer to each index query.
    answers: Mutex<HashMap<String, Value>>,
    /// The last write of each item.
    writes: Mutex<HashMap<String, LastWrite>>,
}

#[derive(Clone)]
pub(crate) struct LastWrite {
    /// The item until then, or null.
    pub before: Value,
    pub at: Instant,
}

fn remember<T>(memory: &Mutex<HashMap<String, T>>, key: String, value: T) {
    let mut memory = memory.lock();
    if memory.len() >= REMEMBERED {
        memory.clear();
    }
    memory.insert(key, value);
}

/// Items that a write in flight has to itself.
pub(crate) struct Hold<'a> {
    being_written: &'a Mutex<HashSet<String>>,
    items: Vec<String>,
}

impl FaultState {
    /// Fails with which of the items are held already.
    pub(crate) fn hold(&self, items: Vec<String>) -> Result<Hold<'_>, Vec<bool>> {
        let mut held = self.being_written.lock();
        let taken: Vec<bool> = items.iter().map(|item| held.contains(item)).collect();
        if taken.contains(&true) {
            return Err(taken);
        }
        held.extend(items.iter().cloned());
        Ok(Hold { being_written: &self.being_written, items })
    }

    pub(crate) fn last_answer(&self, question: &str) -> Option<Value> {
        self.answers.lock().get(question).cloned()
    }

    pub(crate) fn remember_answer(&self, question: String, answer: Value) {
        remember(&self.answers, question, answer);
    }

    pub(crate) fn last_write(&self, item: &str) -> Option<LastWrite> {
        self.writes.lock().get(item).cloned()
    }

    pub(crate) fn remember_write(&self, item: String, before: Value) {
        remember(&self.writes, item, LastWrite { before, at: Instant::now() });
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        let mut held = self.being_written.lock();
        for item in &self.items {
            held.remove(item);
        }
    }
}

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Fault, Mutex};

/// What AWS would have billed, and what was done to make that hard.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    /// Invocations of any function.
    pub invocations: u64,
    /// Of those, the ones through the HTTP API.
    pub requests: u64,
    /// DynamoDB read units.
    pub read_units: f64,
    /// DynamoDB write units, with those of indexes and of failed conditions.
    pub write_units: f64,
    /// Of those, the ones spent on indexes.
    pub index_write_units: f64,
    /// DynamoDB calls that read.
    pub reads: u64,
    /// DynamoDB calls that write.
    pub writes: u64,
    /// Times that an invocation waited for AWS. Calls that overlap count once.
    pub round_trips: u64,
    /// Events put on the bus.
    pub events: u64,
    /// Messages posted to sockets.
    pub pushes: u64,
    /// Stream records and bus events that were given up on.
    pub dead_letters: u64,
    /// Faults injected.
    pub faults: u64,
    /// The same, by kind.
    pub faults_by_kind: BTreeMap<Fault, u64>,
}

impl Usage {
    /// What was used after `earlier` was read.
    pub fn since(&self, earlier: &Self) -> Self {
        let new_faults = |(&kind, &count): (&Fault, &u64)| {
            (kind, count - earlier.faults_by_kind.get(&kind).unwrap_or(&0))
        };
        Self {
            invocations: self.invocations - earlier.invocations,
            requests: self.requests - earlier.requests,
            read_units: self.read_units - earlier.read_units,
            write_units: self.write_units - earlier.write_units,
            index_write_units: self.index_write_units - earlier.index_write_units,
            reads: self.reads - earlier.reads,
            writes: self.writes - earlier.writes,
            round_trips: self.round_trips - earlier.round_trips,
            events: self.events - earlier.events,
            pushes: self.pushes - earlier.pushes,
            dead_letters: self.dead_letters - earlier.dead_letters,
            faults: self.faults - earlier.faults,
            faults_by_kind: self.faults_by_kind.iter().map(new_faults).collect(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Meter(Mutex<Usage>);

impl Meter {
    pub(crate) fn count(&self, add: impl FnOnce(&mut Usage)) {
        add(&mut self.0.lock());
    }

    pub(crate) fn read(&self) -> Usage {
        self.0.lock().clone()
    }
}

//! What a match between people costs on AWS. The prices are those of `benches/node/prices.js`.

use std::collections::VecDeque;

use super::engine::{ENTRIES_A_PAGE, pack};

const ITEM_BYTES: usize = 210;
const BYTES_A_SEAT: usize = 60;
const BYTES_AN_ACTION: usize = 3;

// In millionths of a dollar, at us-east-1 list prices.
const WRITE_UNIT: f64 = 0.625;
const READ_UNIT: f64 = 0.125;
const PUSH: f64 = 1.0;
/// The gateway, the invocation, its time and its logs.
const REQUEST: f64 = 1.0 + 0.2 + 0.11 + 0.11;
/// Meeting, a socket, the result, a rating and a notification.
const A_PERSON: f64 = 60.0;

/// Adds up one match, with a person in every seat.
#[derive(Default)]
pub(super) struct Meter {
    seats: usize,
    tail: VecDeque<String>,
    /// The state and the tail, as last weighed.
    packed_bytes: usize,
    pub actions: usize,
    pub write_units: usize,
    read_units: usize,
}

impl Meter {
    pub(super) fn of(seats: usize) -> Self {
        Self { seats, ..Self::default() }
    }

    /// Counts an action. Without the `state` that it led to, the item is taken to be as large as before.
    pub(super) fn count(&mut self, action: &str, state: Option<&str>) {
        if self.tail.len() == ENTRIES_A_PAGE {
            self.tail.pop_front();
        }
        self.tail.push_back(action.to_owned());
        if let Some(Ok(packed)) = state.map(|state| pack(&(state, &self.tail))) {
            self.packed_bytes = packed.len();
        }
        let page = ITEM_BYTES + self.packed_bytes + BYTES_AN_ACTION * self.tail.len();
        let item = page + BYTES_A_SEAT * self.seats;
        self.actions += 1;
        self.read_units += item.div_ceil(4096) + self.seats;
        self.write_units += match self.actions % ENTRIES_A_PAGE {
            // A transaction costs double.
            0 => 2 * (item.div_ceil(1024) + page.div_ceil(1024)),
            _ => item.div_ceil(1024),
        };
    }

    pub(super) fn dollars(&self) -> f64 {
        let people = self.seats as f64;
        let requests = self.actions as f64 * (REQUEST + PUSH * (people - 1.0));
        let storage = self.write_units as f64 * WRITE_UNIT + self.read_units as f64 * READ_UNIT;
        (requests + storage + people * A_PERSON) / 1e6
    }
}

//! Deciding when to inject a fault. The connector and the deliveries carry each fault out.

use std::{ops::Range, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{Mutex, fault::Fault, meter::Meter};

/// The fault injector: at random from a seed, or exactly where a test arranges.
pub struct Faults {
    state: Mutex<State>,
    meter: Arc<Meter>,
}

struct State {
    enabled: bool,
    rng: StdRng,
    arranged: Vec<Arrangement>,
}

struct Arrangement {
    fault: Fault,
    function: String,
    after: u32,
    times: u32,
}

impl Faults {
    pub(super) fn new(seed: Option<u64>, meter: Arc<Meter>) -> Self {
        let state = State {
            enabled: seed.is_some(),
            rng: StdRng::seed_from_u64(seed.unwrap_or(0)),
            arranged: Vec::new(),
        };
        Self { state: Mutex::new(state), meter }
    }

    /// Switches random faults on or off.
    pub fn enable(&self, enabled: bool) {
        self.state.lock().enabled = enabled;
    }

    /// Whether random faults are on.
    pub fn are_enabled(&self) -> bool {
        self.state.lock().enabled
    }

    /// Whether any fault can happen, by chance or by arrangement.
    pub(crate) fn are_possible(&self) -> bool {
        let state = self.state.lock();
        state.enabled || !state.arranged.is_empty()
    }

    /// Lets `after` chances for `fault` in the binary `function` go by, and takes the next `times`.
    /// Each write is a chance for [`Fault::CutOff`] and [`Fault::LostReply`], and each record that
    /// passes the filter is one for a stream's faults.
    pub fn arrange(&self, fault: Fault, function: &str, after: u32, times: u32) {
        let arrangement = Arrangement { fault, function: function.to_owned(), after, times };
        self.state.lock().arranged.push(arrangement);
    }

    /// Drops what was arranged.
    pub fn clear(&self) {
        self.state.lock().arranged.clear();
    }

    /// Whether `fault` happens now, by arrangement or by chance. If so, it is counted.
    pub(crate) fn injects(&self, fault: Fault, function: &str) -> bool {
        let injects = self.is_arranged(fault, function) || self.rolls(fault);
        if injects {
            self.count(fault);
        }
        injects
    }

    pub(crate) fn is_arranged(&self, fault: Fault, function: &str) -> bool {
        let mut state = self.state.lock();
        let found = state
            .arranged
            .iter_mut()
            .find(|it| it.fault == fault && it.function == function && it.times > 0);
        let Some(arrangement) = found else {
            return false;
        };
        let is_due = arrangement.after == 0;
        *(if is_due { &mut arrangement.times } else { &mut arrangement.after }) -= 1;
        is_due
    }

    pub(crate) fn rolls(&self, fault: Fault) -> bool {
        let mut state = self.state.lock();
        state.enabled && state.rng.random_bool(fault.chance())
    }

    pub(crate) fn count(&self, fault: Fault) {
        self.meter.count(|usage| {
            usage.faults += 1;
            *usage.faults_by_kind.entry(fault).or_default() += 1;
        });
    }

    /// A number for a fault's size.
    pub(crate) fn pick(&self, range: Range<u64>) -> u64 {
        self.state.lock().rng.random_range(range)
    }
}

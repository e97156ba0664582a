//! The metrics that functions record, which on AWS go to CloudWatch.

use std::collections::{HashMap, VecDeque};

use super::Mutex;

const VALUES_KEPT: usize = 1000;

/// The latest values of each metric.
#[derive(Default)]
pub(crate) struct Metrics(Mutex<HashMap<&'static str, VecDeque<f64>>>);

impl Metrics {
    pub(crate) fn record(&self, name: &'static str, value: f64) {
        let mut all = self.0.lock();
        let values = all.entry(name).or_default();
        if values.len() == VALUES_KEPT {
            values.pop_front();
        }
        values.push_back(value);
    }

    pub(crate) fn values(&self, name: &str) -> Vec<f64> {
        self.0.lock().get(name).into_iter().flatten().copied().collect()
    }
}

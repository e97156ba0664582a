//! Samples, and what is read from them.

use std::time::Instant;

use anyhow::{Context, Result};

/// Measurements of one thing.
#[derive(Clone, Default)]
pub(crate) struct Samples(pub Vec<f64>);

impl Samples {
    /// Runs `work`, and adds how many milliseconds it took.
    pub(crate) async fn time<T>(&mut self, work: impl Future<Output = T>) -> T {
        let start = Instant::now();
        let outcome = work.await;
        self.0.push(start.elapsed().as_secs_f64() * 1000.0);
        outcome
    }

    pub(crate) fn quantile(&self, share: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[((sorted.len() as f64 * share).ceil() as usize).clamp(1, sorted.len()) - 1]
    }

    pub(crate) fn median(&self) -> f64 {
        self.quantile(0.5)
    }
}

pub(crate) fn verdict(holds: bool) -> &'static str {
    if holds { "met" } else { "MISSED" }
}

/// A process's `VmRSS` (resident now) or `VmHWM` (at its peak), in megabytes. Linux only.
pub(crate) fn memory(pid: u32, field: &str) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status"))?;
    let line =
        status.lines().find(|line| line.starts_with(field)).context("the process has ended")?;
    Ok(line.split_whitespace().nth(1).context("no figure")?.parse::<f64>()? / 1024.0)
}

/// The milliseconds for which a process's living threads have run. Linux only.
pub(crate) fn cpu_time(pid: u32) -> Result<f64> {
    let mut nanoseconds = 0.0;
    for thread in std::fs::read_dir(format!("/proc/{pid}/task"))? {
        let figures = std::fs::read_to_string(thread?.path().join("schedstat"))?;
        nanoseconds += figures.split(' ').next().context("no figure")?.parse::<f64>()?;
    }
    Ok(nanoseconds / 1e6)
}

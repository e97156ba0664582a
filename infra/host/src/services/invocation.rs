use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use chrono::TimeDelta;
use tokio::sync::Notify;

use super::{Fault, Faults, meter::Meter};

tokio::task_local! {
    static CURRENT: Arc<Invocation>;
}

/// What the host knows about one invocation. The clock and the connector find it through the
/// task, since a handler must not know of it.
pub(crate) struct Invocation {
    pub skew: TimeDelta,
    /// The write after which it dies, if chance has chosen one.
    last_write: Option<u64>,
    writes: AtomicU64,
    calls_in_flight: AtomicU64,
    died: Notify,
}

/// A call to AWS that is under way.
pub(crate) struct Call(Arc<Invocation>);

impl Invocation {
    /// Runs `work` as an invocation. `None` means that it was cut off.
    pub(crate) async fn run<T>(
        function: &str,
        faults: &Faults,
        work: impl Future<Output = T>,
    ) -> Option<T> {
        let skew = if faults.injects(Fault::ClockSkew, function) {
            faults.pick(0..1001).cast_signed() - 500
        } else {
            0
        };
        let invocation = Arc::new(Self {
            skew: TimeDelta::milliseconds(skew),
            last_write: faults.rolls(Fault::CutOff).then(|| faults.pick(0..3)),
            writes: AtomicU64::new(0),
            calls_in_flight: AtomicU64::new(0),
            died: Notify::new(),
        });
        tokio::select! {
            biased;
            () = invocation.died.notified() => None,
            outcome = CURRENT.scope(invocation.clone(), work) => Some(outcome),
        }
    }

    pub(crate) fn current() -> Option<Arc<Self>> {
        CURRENT.try_with(Arc::clone).ok()
    }

    pub(crate) fn begin_call(self: Arc<Self>, meter: &Meter) -> Call {
        if self.calls_in_flight.fetch_add(1, Ordering::Relaxed) == 0 {
            meter.count(|usage| usage.round_trips += 1);
        }
        Call(self)
    }

    /// Notes a write that took effect, and never returns if the invocation dies here.
    pub(crate) async fn wrote(&self, function: &str, faults: &Faults) {
        let is_last = self.last_write == Some(self.writes.fetch_add(1, Ordering::Relaxed));
        if faults.is_arranged(Fault::CutOff, function) || is_last {
            faults.count(Fault::CutOff);
            self.died.notify_one();
            std::future::pending::<()>().await;
        }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.0.calls_in_flight.fetch_sub(1, Ordering::Relaxed);
    }
}

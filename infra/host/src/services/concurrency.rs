//! The account's limit on invocations at once, which all functions share.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};

pub(crate) struct Concurrency {
    limit: AtomicUsize,
    running: AtomicUsize,
    throttles: AtomicU64,
}

/// One running invocation's place.
pub(crate) struct Slot<'a>(&'a AtomicUsize);

impl Concurrency {
    pub(crate) fn unlimited() -> Self {
        Self { limit: usize::MAX.into(), running: 0.into(), throttles: 0.into() }
    }

    pub(crate) fn limit_to(&self, limit: usize) {
        self.limit.store(limit, SeqCst);
    }

    pub(crate) fn limit(&self) -> Option<usize> {
        Some(self.limit.load(SeqCst)).filter(|&limit| limit != usize::MAX)
    }

    /// A place, or `None` for a throttle.
    pub(crate) fn take(&self) -> Option<Slot<'_>> {
        let limit = self.limit.load(SeqCst);
        let taken = self.running.fetch_update(SeqCst, SeqCst, |now| (now < limit).then(|| now + 1));
        if taken.is_err() {
            self.throttles.fetch_add(1, SeqCst);
        }
        taken.ok().map(|_| Slot(&self.running))
    }

    pub(crate) fn throttles(&self) -> u64 {
        self.throttles.load(SeqCst)
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
    }
}

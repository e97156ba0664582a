//! What the readers of streams and of the bus have in common.

use std::time::Duration;

use anyhow::Result;
use tokio::time::sleep;

use crate::{
    lambdas::Lambda,
    services::{Fault, Losses, Services},
};

/// What one step of a reader came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    Idle,
    /// It caught up, and nothing passed the filter.
    Skipped,
    Delivered,
    Failed,
}

pub(super) async fn maybe_late(services: &Services, lambda: &Lambda) {
    if services.faults.injects(Fault::Late, lambda.name()) {
        sleep(Duration::from_millis(services.faults.pick(100..1000))).await;
    }
}

pub(super) async fn give_up(services: &Services, lambda: &Lambda, what: &str) -> Result<()> {
    tracing::error!(
        function = lambda.name(),
        "gave up on {what}; on AWS it would be in the dead-letter queue"
    );
    services.meter.count(|usage| usage.dead_letters += 1);
    Losses::count_dead_letter(&services.database).await
}

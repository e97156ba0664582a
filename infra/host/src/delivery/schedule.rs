//! Timers: the template's schedules, and DynamoDB's TTL.

use std::{sync::Arc, time::Duration};

use futures::future::join_all;
use parlor_platform::Clock;
use serde_json::json;
use tokio::time::{MissedTickBehavior, interval, sleep};

use crate::{
    lambdas::Lambda,
    services::{Fault, Services},
};

const TTL_PERIOD: Duration = Duration::from_hours(1);

/// Each function also runs at once, to finish whatever fell due while the host was down.
pub(super) fn start_timers(services: &Arc<Services>, scheduled: &[(Arc<Lambda>, Duration)]) {
    for (lambda, period) in scheduled.iter().cloned() {
        let shared = services.clone();
        services.spawn(async move {
            let mut timer = interval(period);
            timer.set_missed_tick_behavior(MissedTickBehavior::Skip);
            loop {
                timer.tick().await;
                fire(&shared, &lambda).await;
            }
        });
    }
    let shared = services.clone();
    services.spawn(async move {
        loop {
            if let Err(error) = shared.database.with(|db| Ok(db.dynamodb.sweep_ttl()?)).await {
                tracing::warn!("expired items were not removed: {error:#}");
            }
            sleep(TTL_PERIOD).await;
        }
    });
}

pub(super) async fn fire(services: &Services, lambda: &Lambda) {
    let event = json!({"version": "0", "source": "aws.events", "detail-type": "Scheduled Event", "time": services.clock.now(), "detail": {}});
    let runs = if services.faults.injects(Fault::OverlappingRun, lambda.name()) { 2 } else { 1 };
    for outcome in
        join_all((0..runs).map(|_| lambda.handle(event.clone())).collect::<Vec<_>>()).await
    {
        if let Err(error) = outcome {
            tracing::warn!(function = lambda.name(), "a scheduled run failed: {error:#}");
        }
    }
}

//! Everything that invokes a function without a request: streams, the bus and schedules.

mod bus;
mod schedule;
mod step;
mod stream;

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use chrono::TimeDelta;
use futures::future::join_all;
use tokio::{sync::Mutex, time::sleep};

use self::{bus::BusReader, step::Step, stream::StreamReader};
use crate::{
    lambdas::{Lambda, Lambdas},
    services::{ClockMode, Services},
    template::Trigger,
};

/// Gathers a burst of writes into one batch. AWS polls a stream four times a second.
const GATHER: Duration = Duration::from_millis(25);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(250);

pub(crate) struct Deliveries {
    services: Arc<Services>,
    readers: Vec<Mutex<Reader>>,
    scheduled: Vec<(Arc<Lambda>, Duration)>,
}

enum Reader {
    Stream(StreamReader),
    Bus(BusReader),
}

impl Deliveries {
    pub(crate) async fn start(services: &Arc<Services>, lambdas: &Lambdas) -> Result<Arc<Self>> {
        let (mut readers, mut scheduled) = (Vec::new(), Vec::new());
        for lambda in lambdas.iter() {
            for trigger in &lambda.spec.triggers {
                match trigger {
                    Trigger::Stream(trigger) => readers.push(Reader::Stream(
                        StreamReader::resume(services, lambda, trigger).await?,
                    )),
                    Trigger::Schedule(period) => scheduled.push((lambda.clone(), *period)),
                    Trigger::Bus(_) | Trigger::Http { .. } => {}
                }
            }
            if services.rules.iter().any(|(_, function)| function == lambda.name()) {
                readers.push(Reader::Bus(BusReader(lambda.clone())));
            }
        }
        let deliveries = Arc::new(Self {
            services: services.clone(),
            readers: readers.into_iter().map(Mutex::new).collect(),
            scheduled,
        });
        for reader in 0..deliveries.readers.len() {
            services.spawn(deliveries.clone().keep_reading(reader));
        }
        if !matches!(services.clock.mode, ClockMode::Frozen(_)) {
            schedule::start_timers(services, &deliveries.scheduled);
        }
        Ok(deliveries)
    }

    async fn keep_reading(self: Arc<Self>, reader: usize) {
        let mut written = self.services.database.written.subscribe();
        loop {
            written.mark_unchanged();
            match self.step(&self.readers[reader]).await {
                Ok(Step::Idle) => drop(written.changed().await),
                Ok(Step::Skipped) => {}
                Ok(Step::Delivered) => continue,
                Ok(Step::Failed) => sleep(PAUSE_AFTER_FAILURE).await,
                Err(error) => {
                    tracing::error!("a delivery failed: {error:#}");
                    sleep(PAUSE_AFTER_FAILURE).await;
                }
            }
            sleep(GATHER).await;
        }
    }

    async fn step(&self, reader: &Mutex<Reader>) -> Result<Step> {
        match &mut *reader.lock().await {
            Reader::Stream(reader) => reader.step(&self.services).await,
            Reader::Bus(reader) => reader.step(&self.services).await,
        }
    }

    /// Returns after a round in which no reader had work and nothing was written.
    pub(crate) async fn drain(&self) -> Result<()> {
        let mut written = self.services.database.written.subscribe();
        loop {
            written.mark_unchanged();
            let mut is_quiet = true;
            for reader in &self.readers {
                is_quiet &= self.step(reader).await? == Step::Idle;
            }
            if is_quiet && !written.has_changed()? {
                return Ok(());
            }
        }
    }

    /// Moves game time, runs every scheduled function, and drains.
    pub(crate) async fn advance(&self, time: TimeDelta) -> Result<()> {
        self.drain().await?;
        self.services.skip(time).await?;
        let runs = self.scheduled.iter().map(|(lambda, _)| schedule::fire(&self.services, lambda));
        join_all(runs.collect::<Vec<_>>()).await;
        self.drain().await
    }
}

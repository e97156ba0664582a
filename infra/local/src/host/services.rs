//! What the host's parts share.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use chrono::TimeDelta;
use rand::{SeedableRng, rngs::StdRng};
use tokio::{sync::broadcast, task::JoinHandle};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{DataFolder, Database, Faults, Options, clock::HostClock, meter::Meter};
use crate::{
    aws::Unkindness,
    gateway::OpenSockets,
    template::{Pattern, Stack, Trigger},
};

const CLOCK_OFFSET: &str = "clock offset";
const STARTS: &str = "starts";

pub struct Services {
    pub database: Database,
    pub clock: Arc<HostClock>,
    pub meter: Arc<Meter>,
    pub faults: Faults,
    pub unkindness: Unkindness,
    pub sockets: OpenSockets,
    /// The uid of each player who reads their own profile.
    pub visitors: broadcast::Sender<String>,
    pub signing_secret: String,
    /// Each rule on the bus, with the binary that it invokes.
    pub rules: Vec<(Pattern, String)>,
    pub stopping: CancellationToken,
    rng: Mutex<StdRng>,
    tasks: TaskTracker,
}

impl Services {
    pub async fn open(stack: &Stack, folder: &DataFolder, options: &Options) -> Result<Self> {
        let database = Database::open(&folder.database(), &stack.tables)?;
        // A seeded host must not deal the same ids again after a restart.
        let starts = database.number(STARTS).await?;
        database.set_number(STARTS, starts + 1).await?;
        let rng = options.seed.map_or_else(rand::make_rng, |seed| {
            StdRng::seed_from_u64(seed ^ (starts.unsigned_abs() << 32))
        });
        let offset = database.number(CLOCK_OFFSET).await?;
        if offset != 0 {
            tracing::info!("game time is {} s ahead, where the test clock left it", offset / 1000);
        }
        let meter = Arc::new(Meter::default());
        let rules = stack.functions.iter().flat_map(|function| {
            function.triggers.iter().filter_map(|trigger| match trigger {
                Trigger::Bus(pattern) => Some((pattern.clone(), function.binary.clone())),
                _ => None,
            })
        });
        Ok(Self {
            database,
            clock: Arc::new(HostClock::new(options.clock, offset)),
            faults: Faults::new(options.faults, meter.clone()),
            meter,
            unkindness: Unkindness::default(),
            sockets: OpenSockets::default(),
            visitors: broadcast::Sender::new(256),
            signing_secret: folder.signing_secret()?,
            rules: rules.collect(),
            stopping: CancellationToken::new(),
            rng: Mutex::new(rng),
            tasks: TaskTracker::new(),
        })
    }

    pub fn rng(&self) -> StdRng {
        StdRng::from_rng(&mut *self.rng.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Moves game time, for good.
    pub async fn skip(&self, time: TimeDelta) -> Result<()> {
        self.database.set_number(CLOCK_OFFSET, self.clock.skip(time)?).await
    }

    /// Runs `work` until it is done or the host stops.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> JoinHandle<Option<T>> {
        self.tasks.spawn(self.stopping.clone().run_until_cancelled_owned(work))
    }

    pub async fn stop(&self) {
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.database.idle().await;
    }
}

//! What the host's parts share: the data folder, the database, the clock, the meter and the faults.

mod clock;
mod concurrency;
mod data_folder;
mod database;
mod fault;
mod fault_state;
mod faults;
mod indexes;
mod integrity;
mod intercept;
mod invocation;
mod losses;
mod meter;
mod metrics;
mod mutex;
mod open_sockets;
mod options;
mod secrets;
mod tables;

use std::{collections::HashMap, sync::Arc};

use anyhow::Result;
use chrono::TimeDelta;
use parlor_platform::Subscribers;
use rand::{SeedableRng, rngs::StdRng};
use tokio::task::JoinHandle;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use self::{
    clock::ClockMode,
    data_folder::DataFolder,
    fault::Fault,
    faults::Faults,
    indexes::IndexState,
    intercept::Intercepted,
    losses::{Losses, MeterReading},
    meter::Usage,
    options::Options,
};
use self::{
    clock::HostClock, concurrency::Concurrency, fault_state::FaultState, indexes::Indexes,
    intercept::Interceptor, meter::Meter, metrics::Metrics, mutex::Mutex,
    open_sockets::OpenSockets,
};
pub(crate) use self::{
    data_folder::Lock,
    database::{Connections, Database},
    invocation::Invocation,
    open_sockets::SOCKET_PATH,
};
use crate::template::{Pattern, Stack, Trigger};

const CLOCK_OFFSET: &str = "clock offset";
const STARTS: &str = "starts";

pub(crate) struct Services {
    pub database: Database,
    pub clock: Arc<HostClock>,
    pub concurrency: Concurrency,
    pub meter: Arc<Meter>,
    pub metrics: Arc<Metrics>,
    pub faults: Faults,
    pub fault_state: FaultState,
    pub indexes: Indexes,
    pub sockets: OpenSockets,
    pub interceptor: Interceptor,
    pub signing_secret: String,
    /// The text of each secret, by id.
    pub secrets: Mutex<HashMap<String, String>>,
    /// By topic.
    pub subscribers: HashMap<String, Subscribers>,
    /// Each rule on the bus, with the binary that it invokes.
    pub rules: Vec<(Pattern, String)>,
    pub stopping: CancellationToken,
    rng: Mutex<StdRng>,
    tasks: TaskTracker,
}

impl Services {
    pub(crate) async fn open(
        stack: &Stack,
        folder: &DataFolder,
        lock: &Lock,
        options: &Options,
    ) -> Result<Self> {
        let mut secrets = secrets::read_files(stack)?;
        if lock.had_database {
            integrity::check(&folder.database())?;
        }
        let signing_secret = folder.signing_secret()?;
        for (id, text) in &stack.stand_ins.secrets {
            secrets.insert(id.clone(), text.as_ref().unwrap_or(&signing_secret).clone());
        }
        let database = Database::open(&folder.database(), &stack.tables)?;
        lock.note_database()?;
        let earlier_starts = database.number(STARTS).await?;
        database.set_number(STARTS, earlier_starts + 1).await?;
        // A seeded host must not deal the same ids again after a restart.
        let rng = options.seed.map_or_else(rand::make_rng, |seed| {
            StdRng::seed_from_u64(seed ^ (earlier_starts.unsigned_abs() << 32))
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
            concurrency: Concurrency::unlimited(),
            meter,
            metrics: Arc::default(),
            fault_state: FaultState::default(),
            indexes: Indexes::all_active(&stack.tables),
            sockets: OpenSockets::default(),
            interceptor: Interceptor::default(),
            secrets: Mutex::new(secrets),
            signing_secret,
            subscribers: stack.stand_ins.subscribers.clone(),
            rules: rules.collect(),
            stopping: CancellationToken::new(),
            rng: Mutex::new(rng),
            tasks: TaskTracker::new(),
        })
    }

    pub(crate) fn rng(&self) -> StdRng {
        StdRng::from_rng(&mut *self.rng.lock())
    }

    /// Moves game time, for good.
    pub(crate) async fn skip(&self, time: TimeDelta) -> Result<()> {
        self.database.set_number(CLOCK_OFFSET, self.clock.skip(time)?).await
    }

    /// Runs `work` until it is done or the host stops.
    pub(crate) fn spawn<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> JoinHandle<Option<T>> {
        self.tasks.spawn(self.stopping.clone().run_until_cancelled_owned(work))
    }

    pub(crate) async fn stop(&self) {
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.database.idle().await;
    }
}

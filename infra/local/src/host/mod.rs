//! The local host: the template's functions, tables and triggers in one process.

mod clock;
mod data_folder;
mod database;
mod faults;
mod invocation;
mod lambdas;
mod meter;
mod services;

use std::{fs::File, io::ErrorKind, net::SocketAddr, path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context as _, Result, anyhow};
use axum::{Router, serve::ListenerExt};
use chrono::TimeDelta;
pub use clock::ClockMode;
pub use data_folder::DataFolder;
pub(crate) use database::{Connections, Database};
pub use faults::{Fault, Faults};
pub(crate) use invocation::Invocation;
pub(crate) use lambdas::{Lambda, Lambdas};
pub use meter::Usage;
use parlor_platform::{
    Clock, Context, SystemClock, Time,
    store::Item,
    tokens::{Audience, Claims, SigningKey},
};
use serde_json::Value;
pub(crate) use services::Services;
use tokio::{net::TcpListener, sync::broadcast};

use crate::{
    aws,
    client::Client,
    delivery::Deliveries,
    gateway,
    template::{Stack, TEMPLATE},
};

/// How to run the host.
#[derive(Clone)]
pub struct Options {
    /// The folder that holds the database and the signing key.
    pub data: PathBuf,
    /// Where to serve the API.
    pub listen: SocketAddr,
    /// Where to serve the AWS services too, if anywhere.
    pub aws_listen: Option<SocketAddr>,
    /// Values for the template's parameters.
    pub parameters: Vec<(String, String)>,
    /// How time passes.
    pub clock: ClockMode,
    /// Injects faults at random from this seed.
    pub faults: Option<u64>,
    /// Makes ids, decks and puzzles predictable. For tests only.
    pub seed: Option<u64>,
}

impl Options {
    /// A plain host on a free loopback port.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            listen: SocketAddr::from(([127, 0, 0, 1], 0)),
            aws_listen: None,
            parameters: Vec::new(),
            clock: ClockMode::System,
            faults: None,
            seed: None,
        }
    }
}

/// A running host. Dropping it ends its tasks; [`Host::stop`] also waits for them.
pub struct Host {
    url: String,
    aws_url: Option<String>,
    services: Arc<Services>,
    lambdas: Arc<Lambdas>,
    deliveries: Arc<Deliveries>,
    _lock: File,
}

impl Host {
    /// Opens the data folder, creates what the template declares, and starts serving.
    pub async fn start(options: Options) -> Result<Self> {
        let stack = Stack::parse(TEMPLATE, &options.parameters)?;
        let folder = DataFolder::open(&options.data)?;
        let lock = folder.lock()?;
        let listener = listen(options.listen, "--listen").await?;
        let aws_listener = match options.aws_listen {
            Some(address) => Some(listen(address, "--aws-listen").await?),
            None => None,
        };

        let services = Arc::new(Services::open(&stack, &folder, &options).await?);
        let lambdas = Arc::new(Lambdas::new(&stack, &services)?);
        let deliveries = Deliveries::start(&services, &lambdas).await?;
        let api = gateway::router(stack, &services, &lambdas, &deliveries, listener.local_addr()?)?;
        let url = serve(&services, listener, api)?;
        let aws_url = aws_listener
            .map(|listener| serve(&services, listener, aws::router(&services)))
            .transpose()?;
        Ok(Self { url, aws_url, services, lambdas, deliveries, _lock: lock })
    }

    /// Stops serving, and releases the data folder.
    pub async fn stop(self) {
        self.services.stop().await;
    }

    /// Where the API is.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Where the AWS services are, if they are served.
    pub fn aws_url(&self) -> Option<&str> {
        self.aws_url.as_deref()
    }

    /// A client with an operator's token.
    pub fn operator(&self) -> Result<Client> {
        let token = operator_token(
            &SigningKey::new(&self.services.signing_secret)?,
            Duration::from_hours(24 * 365),
        )?;
        Ok(Client::new(&self.url)?.with_token(&token))
    }

    /// Game time.
    pub fn now(&self) -> Time {
        self.services.clock.now()
    }

    /// Moves game time, and runs nothing.
    pub async fn skip(&self, time: TimeDelta) -> Result<()> {
        self.services.skip(time).await
    }

    /// Moves the time that tokens and caches expire by, until the host stops.
    pub fn skip_wall(&self, time: TimeDelta) {
        self.services.clock.skip_wall(time);
    }

    /// Moves game time, runs the scheduled functions, and drains.
    pub async fn advance(&self, time: TimeDelta) -> Result<()> {
        self.deliveries.advance(time).await
    }

    /// Returns once every stream record and bus event has been delivered.
    pub async fn drain(&self) -> Result<()> {
        self.deliveries.drain().await
    }

    /// Invokes a function that does not serve HTTP, by the name of its binary.
    pub async fn invoke(&self, function: &str, event: Value) -> Result<Value> {
        self.lambdas.get(function)?.handle(event).await
    }

    /// The uid of each player who reads their own profile from now on, as the app does when it opens.
    pub fn visitors(&self) -> broadcast::Receiver<String> {
        self.services.visitors.subscribe()
    }

    /// Totals since the start.
    pub fn usage(&self) -> Usage {
        self.services.meter.read()
    }

    /// The fault injector.
    pub fn faults(&self) -> &Faults {
        &self.services.faults
    }

    /// A context that may use every table and meets no faults, for looking behind the API.
    pub fn context(&self) -> Context {
        self.lambdas.unrestricted()
    }

    /// A bare DynamoDB client on the same database, through the same connector as the functions.
    pub fn dynamodb(&self) -> aws_sdk_dynamodb::Client {
        aws_sdk_dynamodb::Client::new(&lambdas::local_config(&self.services, None))
    }

    /// Writes items straight into a table, by its name in the template. They are not metered, and
    /// make no stream records.
    pub async fn load(&self, table: &str, items: Vec<Item>) -> Result<()> {
        self.services.database.load(table, items).await
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.services.stopping.cancel();
    }
}

/// Signs an operator's token.
pub fn operator_token(key: &SigningKey, life: Duration) -> Result<String> {
    let expires_at =
        TimeDelta::from_std(life).ok().and_then(|life| SystemClock.wall().checked_add_signed(life));
    Ok(key.sign(&Claims::new(
        "operator",
        Audience::Operator,
        expires_at.context("that lifetime is too long")?,
    ))?)
}

async fn listen(address: SocketAddr, flag: &str) -> Result<TcpListener> {
    TcpListener::bind(address).await.map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "{address} is already in use. Stop what is there, or choose another port with {flag}"
        ),
        _ => anyhow!("cannot listen on {address}: {error}"),
    })
}

fn serve(services: &Services, listener: TcpListener, router: Router) -> Result<String> {
    let url = format!("http://{}", listener.local_addr()?);
    // Without this, a small push can wait 40 ms for the acknowledgement of the one before.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let server = axum::serve(listener, router)
        .with_graceful_shutdown(services.stopping.clone().cancelled_owned());
    services.spawn(server.into_future());
    Ok(url)
}

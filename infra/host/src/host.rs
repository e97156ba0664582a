//! The local host: the template's functions, tables and triggers in one process.

use std::{io::ErrorKind, net::SocketAddr, sync::Arc, time::Duration};

use anyhow::{Context as _, Result, anyhow, ensure};
use axum::{Router, serve::ListenerExt};
use chrono::TimeDelta;
use parlor_core::{
    App,
    access::{OperatorName, Role},
};
use parlor_platform::{
    Clock, Context, SystemClock, Time,
    store::Item,
    tokens::{Audience, Claims, SigningKey},
};
use serde_json::Value;
use tokio::{net::TcpListener, sync::mpsc};

use crate::{
    aws,
    delivery::Deliveries,
    gateway,
    lambdas::{self, Lambdas},
    services::{DataFolder, Faults, IndexState, Intercepted, Lock, Options, Services, Usage},
    template::Stack,
};

const CLIENT_TOKEN_LIFE: Duration = Duration::from_hours(24 * 365);

/// A running host. Dropping it ends its tasks; [`Host::stop`] also waits for them.
pub struct Host {
    url: String,
    aws_url: Option<String>,
    services: Arc<Services>,
    lambdas: Arc<Lambdas>,
    deliveries: Arc<Deliveries>,
    _lock: Lock,
}

impl Host {
    /// Opens the data folder, creates what the app's template declares, and starts serving.
    pub async fn start(app: &App, options: Options) -> Result<Self> {
        let mut stack = Stack::parse(app.template(), &options.parameters)?;
        check_games(app, &stack)?;
        let folder = DataFolder::open(&options.data)?;
        let lock = folder.lock()?;
        let listener = listen(options.listen, "--listen").await?;
        let aws_listener = match options.aws_listen {
            Some(address) => Some(listen(address, "--aws-listen").await?),
            None => None,
        };

        for url in stack.functions.iter_mut().filter_map(|it| it.settings.get_mut("API_URL")) {
            *url = format!("http://{}", listener.local_addr()?);
        }

        let services = Arc::new(Services::open(&stack, &folder, &lock, &options).await?);
        let lambdas = Arc::new(Lambdas::new(app, &stack, &services)?);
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

    /// A token of an admin who has no name, or of an operator with this name and role.
    pub fn operator_token(&self, named: Option<(OperatorName, Role)>) -> Result<String> {
        let key = SigningKey::new(&self.services.signing_secret)?;
        operator_token(&key, named, CLIENT_TOKEN_LIFE)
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

    /// Invokes a function with an event, by the name of its binary.
    pub async fn invoke(&self, function: &str, event: Value) -> Result<Value> {
        self.lambdas.get(function)?.handle(event).await
    }

    /// From now on, shows the caller each signed-in request to one of `routes`, such as `GET /api/me`,
    /// before it is served.
    pub fn intercept(
        &self,
        routes: &'static [&'static str],
    ) -> mpsc::UnboundedReceiver<Intercepted> {
        self.services.interceptor.listen(routes)
    }

    /// Totals since the start.
    pub fn usage(&self) -> Usage {
        self.services.meter.read()
    }

    /// The values that functions have recorded for a metric since the start, oldest first. The
    /// latest 1,000 are kept.
    pub fn metrics(&self, name: &str) -> Vec<f64> {
        self.services.metrics.values(name)
    }

    /// From now on, runs at most `limit` invocations at once, as an AWS account does. A request that
    /// finds no room gets the gateway's 503, and streams, the bus and schedules wait. A function
    /// that has read an earlier limit keeps it for five minutes.
    pub fn limit_concurrency(&self, limit: usize) {
        self.services.concurrency.limit_to(limit);
    }

    /// Puts an index such as `MemoryTable/lookup` in one of the states that a new one goes through
    /// on AWS, until the host stops. It also opens `POST /_local/indexes`.
    pub fn set_index(&self, index: &str, state: IndexState) -> Result<()> {
        self.services.indexes.set(index, state)
    }

    /// Gives a secret a new value, by its name in the template, until the host stops.
    pub fn put_secret(&self, id: &str, text: &str) {
        self.services.secrets.lock().insert(id.to_owned(), text.to_owned());
    }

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

/// Signs the token of an admin who has no name, or of an operator with this name and role.
pub fn operator_token(
    key: &SigningKey,
    named: Option<(OperatorName, Role)>,
    life: Duration,
) -> Result<String> {
    let life = TimeDelta::from_std(life).ok();
    let expiry = life.and_then(|life| SystemClock.wall().checked_add_signed(life));
    let expiry = expiry.context("that lifetime is too long")?;
    let claims = match named {
        Some((name, role)) => Claims::of_operator(name.as_str(), &role.to_string(), expiry),
        None => Claims::new("operator", Audience::Operator, expiry),
    };
    Ok(key.sign(&claims)?)
}

/// A misspelt game would otherwise just be switched off.
fn check_games(app: &App, stack: &Stack) -> Result<()> {
    let games: Vec<_> = app.games().map(|game| game.id).collect();
    let lists = stack.functions.iter().filter_map(|function| function.settings.get("GAMES"));
    for list in lists.filter(|list| !matches!(list.trim(), "all" | "none")) {
        for word in list.split(',').map(str::trim) {
            ensure!(
                games.contains(&word),
                "the parameter Games names {word:?}, which is no game. It must be all, none, or \
                 some of: {}",
                games.join(", ")
            );
        }
    }
    Ok(())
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
    let server = axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>())
        .with_graceful_shutdown(services.stopping.clone().cancelled_owned());
    services.spawn(server.into_future());
    Ok(url)
}

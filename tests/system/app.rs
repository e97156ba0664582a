//! A Parlor for one test, on a frozen clock and a fixed seed.

use std::{collections::BTreeSet, ops::Deref};

use chrono::TimeDelta;
use parlor::{
    client::{Client, Socket},
    host::{ClockMode, Faults, Host, Options, Usage},
    template::TEMPLATE,
};
use parlor_functions::{App, areas::BuiltIn};
use parlor_platform::{
    Context, Time,
    store::{Item, Table},
};
use serde_json::Value;
use tempfile::TempDir;

/// Where game time starts: a Monday, at noon.
pub const START: &str = "2040-01-02T12:00:00Z";

pub fn function(name: &str) -> parlor_platform::Function {
    parlor_functions::function_named::<BuiltIn>(name)
}

pub struct TestApp {
    pub host: Host,
    pub options: Options,
    app: App,
    anonymous: Client,
    folder: TempDir,
}

#[derive(Clone)]
pub struct Player {
    pub uid: String,
    pub client: Client,
}

pub struct TestSocket(pub Socket);

impl TestApp {
    pub async fn start() -> Self {
        Self::configured(|_| ()).await
    }

    /// With template parameters.
    pub async fn with(parameters: &[(&str, &str)]) -> Self {
        Self::configured(|options| {
            options.parameters =
                parameters.iter().map(|&(name, value)| (name.into(), value.into())).collect()
        })
        .await
    }

    pub async fn configured(configure: impl FnOnce(&mut Options)) -> Self {
        Self::of(App::new::<BuiltIn>(TEMPLATE), configure).await
    }

    /// With other areas or games than Parlor's own.
    pub async fn of(app: App, configure: impl FnOnce(&mut Options)) -> Self {
        let _ = tracing_subscriber::fmt()
            .with_test_writer()
            .with_max_level(tracing::Level::WARN)
            .try_init();
        let folder = tempfile::tempdir().unwrap();
        let mut options = Options {
            clock: ClockMode::Frozen(START.parse().unwrap()),
            seed: Some(1),
            ..Options::new(folder.path())
        };
        configure(&mut options);
        Self::open(app, options, folder).await
    }

    async fn open(app: App, options: Options, folder: TempDir) -> Self {
        let host = Host::start_app(&app, options.clone()).await.unwrap();
        Self { anonymous: Client::new(host.url()).unwrap(), host, options, app, folder }
    }

    /// Stops, and starts again on the same data and another port. See [`TestApp::rejoin`].
    pub async fn restart(self) -> Self {
        self.host.stop().await;
        Self::open(self.app, self.options, self.folder).await
    }

    /// The same player, after a restart.
    pub fn rejoin(&self, player: &Player) -> Player {
        Player {
            uid: player.uid.clone(),
            client: self.anonymous.with_token(player.token().unwrap()),
        }
    }

    pub fn anonymous(&self) -> Client {
        self.anonymous.clone()
    }

    pub fn operator(&self) -> Client {
        self.host.operator().unwrap()
    }

    pub async fn guest(&self) -> Player {
        let (uid, client) = self.anonymous.retrying().guest(None).await.unwrap();
        Player { uid, client: self.anonymous.with_token(client.token().unwrap()) }
    }

    pub async fn named(&self, name: &str) -> Player {
        let (uid, client) = self.anonymous.guest(Some(name)).await.unwrap();
        Player { uid, client }
    }

    pub async fn guests(&self, count: usize) -> Vec<Player> {
        let mut guests = Vec::new();
        for _ in 0..count {
            guests.push(self.guest().await);
        }
        guests
    }

    pub fn now(&self) -> Time {
        self.host.now()
    }

    /// Moves the clock, runs the scheduled functions, and drains.
    pub async fn advance(&self, time: TimeDelta) {
        self.host.advance(time).await.unwrap();
    }

    /// Moves the clock, and runs nothing.
    pub async fn skip(&self, time: TimeDelta) {
        self.host.skip(time).await.unwrap();
    }

    pub async fn drain(&self) {
        self.host.drain().await.unwrap();
    }

    pub async fn invoke(&self, function: &str, event: Value) -> Value {
        self.host.invoke(function, event).await.unwrap()
    }

    pub fn meter(&self) -> Usage {
        self.host.usage()
    }

    pub fn faults(&self) -> &Faults {
        self.host.faults()
    }

    /// Every item in a table, as it is stored.
    pub async fn items(&self, table: Table) -> Vec<Item> {
        let scan = self.host.dynamodb().scan().table_name(self.context().setting(table.0).unwrap());
        scan.into_paginator().items().send().try_collect().await.unwrap()
    }

    /// The key and revision of every item in a table.
    pub async fn revisions(&self, table: Table) -> BTreeSet<(String, String)> {
        let entry = |item: &Item| {
            (format!("{:?}", [&item["pk"], &item["sk"]]), format!("{:?}", item["revision"]))
        };
        self.items(table).await.iter().map(entry).collect()
    }

    pub fn context(&self) -> Context {
        self.host.context()
    }
}

impl Player {
    pub async fn socket(&self) -> TestSocket {
        TestSocket(self.open_socket().await.unwrap())
    }

    /// The whole inbox, newest first. Drain first.
    pub async fn notifications(&self) -> Vec<Value> {
        self.list("/api/me/notifications").await.unwrap()
    }

    /// The notifications of one type.
    pub async fn notified(&self, kind: &str) -> Vec<Value> {
        self.notifications()
            .await
            .into_iter()
            .filter(|notification| notification["type"] == kind)
            .collect()
    }
}

impl Deref for Player {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl TestSocket {
    /// The next message of this type.
    pub async fn next(&mut self, kind: &str) -> Value {
        self.0.wait_for(kind).await.unwrap()
    }
}

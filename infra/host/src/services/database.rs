//! The embedded DynamoDB, and the host's own bookkeeping in the same file.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread,
};

use anyhow::{Context, Result, anyhow};
use dynoxide::ImportOptions;
use parlor_platform::store::Item;
use rusqlite::{Connection, OptionalExtension};
use serde_json::from_value;
use tokio::sync::{oneshot, watch};

use super::tables;
use crate::template::TableSpec;

/// Without the index, every write scans all stream records. The host's own rows need no sync of
/// their own: losing the last ones only repeats a delivery.
const SET_UP: &str = "
    PRAGMA synchronous = NORMAL;
    CREATE INDEX IF NOT EXISTS stream_seq ON _stream_records(table_name, CAST(sequence_number AS INTEGER));
    CREATE TABLE IF NOT EXISTS _host_numbers (name TEXT PRIMARY KEY, value INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS _host_bus (
        id INTEGER PRIMARY KEY, function TEXT NOT NULL, event TEXT NOT NULL, failures INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX IF NOT EXISTS bus_by_function ON _host_bus(function, id);";

type Job = Box<dyn FnOnce() + Send>;

/// Both connections are behind one lock, so that neither ever finds SQLite busy.
pub struct Database {
    connections: Arc<Mutex<Connections>>,
    /// To a thread of its own, which goes from one job to the next without waiting for busy handlers.
    jobs: mpsc::Sender<Job>,
    /// Signals that there may be something new to deliver.
    pub written: watch::Sender<()>,
}

pub struct Connections {
    pub dynamodb: dynoxide::Database,
    pub sql: Connection,
}

impl Database {
    pub fn open(path: &Path, tables: &[TableSpec]) -> Result<Self> {
        let cannot_open = || format!("cannot open the database {}", path.display());
        let dynamodb = dynoxide::Database::new(
            path.to_str().context("the data folder's path must be Unicode")?,
        )
        .with_context(cannot_open)?;
        for table in tables {
            tables::deploy(&dynamodb, table)
                .with_context(|| format!("cannot create {}", table.name))?;
        }
        let sql = Connection::open(path).with_context(cannot_open)?;
        sql.execute_batch(SET_UP)?;
        let (jobs, waiting) = mpsc::channel::<Job>();
        let work_off = move || {
            // A job that panics fails its own caller, and no other.
            waiting.iter().for_each(|job| drop(catch_unwind(AssertUnwindSafe(job))));
        };
        thread::Builder::new().name("database".to_owned()).spawn(work_off)?;
        Ok(Self {
            connections: Arc::new(Mutex::new(Connections { dynamodb, sql })),
            jobs,
            written: watch::Sender::new(()),
        })
    }

    /// Runs blocking work, one caller at a time and in order of arrival.
    pub async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connections) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (connections, (answer, answered)) = (self.connections.clone(), oneshot::channel());
        let job = move || {
            if !answer.is_closed() {
                let outcome = work(&mut connections.lock().unwrap_or_else(PoisonError::into_inner));
                // The file must close when the host is dropped, not some time after.
                drop(connections);
                drop(answer.send(outcome));
            }
        };
        self.jobs.send(Box::new(job)).map_err(|_| anyhow!("the database's thread has ended"))?;
        answered.await.context("the database panicked")?
    }

    /// Like [`Database::with`], for work that takes less time than waking another thread does.
    /// It runs on the spot if the database is free.
    pub async fn briefly<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connections) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if let Ok(mut connections) = self.connections.try_lock() {
            return work(&mut connections);
        }
        self.with(work).await
    }

    /// Waits for the work that has been handed in.
    pub async fn idle(&self) {
        drop(self.with(|_| Ok(())).await);
    }

    /// A number that the host keeps across restarts, or 0.
    pub async fn number(&self, name: &str) -> Result<i64> {
        let name = name.to_owned();
        self.with(move |db| {
            let value = db.sql.query_row(
                "SELECT value FROM _host_numbers WHERE name = ?1",
                [name],
                |row| row.get(0),
            );
            Ok(value.optional()?.unwrap_or(0))
        })
        .await
    }

    /// Numbers only rise.
    pub async fn set_number(&self, name: &str, value: i64) -> Result<()> {
        let name = name.to_owned();
        let upsert = "INSERT INTO _host_numbers VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = max(value, excluded.value)";
        self.with(move |db| Ok(db.sql.prepare_cached(upsert)?.execute((name, value)).map(drop)?))
            .await
    }

    pub async fn add_one(&self, name: &'static str) -> Result<()> {
        let upsert =
            "INSERT INTO _host_numbers VALUES (?1, 1) ON CONFLICT DO UPDATE SET value = value + 1";
        self.with(move |db| Ok(db.sql.execute(upsert, [name]).map(drop)?)).await
    }

    pub async fn load(&self, table: &str, items: Vec<Item>) -> Result<()> {
        let table = table.to_owned();
        self.with(move |db| {
            let convert =
                |item: Item| from_value(serde_json::to_value(serde_dynamo::Item::from(item))?);
            let items = items.into_iter().map(convert).collect::<serde_json::Result<_>>()?;
            db.dynamodb.import_items(&table, items, ImportOptions::default())?;
            Ok(())
        })
        .await
    }
}

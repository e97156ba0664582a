//! Bringing the items of earlier releases up to date, and how far that has got.

use futures::future::BoxFuture;
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Row, Table},
};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};

use crate::tables;

/// A walk over a table that happens once, by itself, after the deployment that declares it.
///
/// Until [`Backfill::is_done`], code must not count on what it does.
#[derive(Clone, Copy)]
pub struct Backfill {
    /// Its progress is stored under this, so a new name starts it again.
    pub name: &'static str,
    /// The table that it walks.
    pub table: Table,
    /// Called at least once for each item, during play. So it changes things only through a commit,
    /// and takes the row as no more than a hint.
    pub visit: for<'a> fn(&'a Context, &'a Row) -> BoxFuture<'a, Result<()>>,
    /// Whether it starts at once, while older code may still write items that it has passed.
    pub starts_at_once: bool,
}

impl Backfill {
    /// Saves again each `T` that lacks an index entry or an expiry that it would get today.
    pub const fn rewrite<T: Record>(name: &'static str) -> Self {
        Self {
            name,
            table: T::TABLE,
            visit: |ctx, row| Box::pin(rewrite::<T>(ctx, row)),
            starts_at_once: false,
        }
    }

    /// Whether every item has been visited.
    pub async fn is_done(&self, ctx: &Context) -> Result<bool> {
        let mark = ctx.get::<BackfillMark>(BackfillMark::key_of(self.name)).await?;
        Ok(mark.is_some_and(|mark| mark.is_done))
    }
}

async fn rewrite<T: Record>(ctx: &Context, row: &Row) -> Result<()> {
    if !row.is_outdated::<T>(ctx.now())? {
        return Ok(());
    }
    ctx.commit(async |tx| {
        tx.load::<T>(row.key()).await?.map_or(Ok(()), |record| tx.rewrite(&record))
    })
    .await
}

/// How far a backfill has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct BackfillMark {
    pub name: String,
    /// The installation of the `backfill` function that made the mark.
    pub installation: String,
    pub starts_at: Time,
    /// Where the scan goes on.
    pub cursor: Option<String>,
    pub is_done: bool,
}

impl BackfillMark {
    pub(crate) const PARTITION: &str = "backfills";

    pub(crate) fn key_of(name: &str) -> Key {
        Key::new(Self::PARTITION, name)
    }
}

impl Record for BackfillMark {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "backfill";

    fn key(&self) -> Key {
        Self::key_of(&self.name)
    }
}

//! Reads by key, and the scan.

use std::collections::BTreeSet;

use aws_sdk_dynamodb::types::KeysAndAttributes;

use super::{
    Cursor, Item, Key, Page, Record, Row, Table,
    item::{attributes, open_all},
    query::LastKey,
};
use crate::{Backoff, Context, Error, Result};

const KEYS_PER_BATCH: usize = 100;

impl Context {
    /// A record as it was last saved, read consistently.
    pub async fn get<T: Record>(&self, key: Key) -> Result<Option<T>> {
        self.row(T::TABLE, &key).await?.map_or(Ok(None), |row| row.open())
    }

    /// The records that exist among `keys`, in any order, read consistently.
    pub async fn get_many<T: Record>(&self, keys: impl IntoIterator<Item = Key>) -> Result<Vec<T>> {
        open_all(self.rows(T::TABLE, keys.into_iter().collect(), true).await?)
    }

    /// Like [`Context::get_many`] at half the price, but a write of the last second may be missing.
    pub async fn get_many_eventually_consistent<T: Record>(
        &self,
        keys: impl IntoIterator<Item = Key>,
    ) -> Result<Vec<T>> {
        open_all(self.rows(T::TABLE, keys.into_iter().collect(), false).await?)
    }

    /// One page of a whole table, read consistently. A page may be empty and still not be the last.
    pub async fn scan(&self, table: Table, cursor: Option<&str>, limit: u16) -> Result<Page<Row>> {
        let start = cursor.map(LastKey::decode).transpose()?.map(|(_, key)| key);
        let request = self.dynamodb().scan().table_name(table.name(self)?).consistent_read(true);
        let reply = request.limit(limit.into()).set_exclusive_start_key(start).send().await?;
        let last = reply.last_evaluated_key.map(attributes::<LastKey>).transpose()?;
        let items = reply.items.into_iter().flatten().map(Row::from_item).collect::<Result<_>>()?;
        Ok(Page { items, cursor: last.map(|last| Cursor(last).encode()) })
    }

    pub(super) async fn row(&self, table: Table, key: &Key) -> Result<Option<Row>> {
        if !key.is_possible() {
            return Ok(None);
        }
        let request =
            self.dynamodb().get_item().table_name(table.name(self)?).set_key(Some(key.into()));
        Box::pin(request.consistent_read(true).send()).await?.item.map(Row::from_item).transpose()
    }

    pub(super) async fn rows(
        &self,
        table: Table,
        keys: BTreeSet<Key>,
        consistent: bool,
    ) -> Result<Vec<Row>> {
        let name = table.name(self)?;
        let mut waiting: Vec<Item> =
            keys.iter().filter(|key| key.is_possible()).map(Item::from).collect();
        let mut rows = Vec::new();
        let mut backoff = Backoff::new(self);
        while !waiting.is_empty() {
            let batch = waiting.split_off(waiting.len().saturating_sub(KEYS_PER_BATCH));
            let batch =
                KeysAndAttributes::builder().set_keys(Some(batch)).consistent_read(consistent);
            let request = self
                .dynamodb()
                .batch_get_item()
                .request_items(name, batch.build().map_err(Error::internal)?);
            let reply = Box::pin(request.send()).await?;
            for item in reply.responses.into_iter().flatten().flat_map(|(_, items)| items) {
                rows.push(Row::from_item(item)?);
            }
            let unprocessed: Vec<Item> = reply
                .unprocessed_keys
                .into_iter()
                .flatten()
                .flat_map(|(_, left)| left.keys)
                .collect();
            if !unprocessed.is_empty() && !backoff.pause().await {
                return Err(Error::unavailable("a batch read keeps coming back unprocessed"));
            }
            waiting.extend(unprocessed);
        }
        Ok(rows)
    }
}

//! Reads of a range of one partition, whole or in pages.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::{
    Cursor, Item, Key, Page, Paging, Record, Row, Table, forged_cursor,
    item::{open_all, text},
    record::holds,
};
use crate::{Context, Result};

const LONGEST_SORT_KEY: usize = 1024;

/// An index that is sorted by `lookupSk`.
#[derive(Clone, Copy)]
struct Index {
    name: &'static str,
    partition_key: &'static str,
}

/// The last item that a query or a scan has read.
#[derive(Serialize, Deserialize)]
pub(super) struct LastKey {
    pk: String,
    sk: String,
    #[serde(rename = "at", skip_serializing_if = "Option::is_none")]
    lookup_sk: Option<String>,
}

impl LastKey {
    /// Reads a cursor, and gives the table's key in it too.
    pub(super) fn decode(cursor: &str) -> Result<(Self, Item)> {
        let last: Self = Cursor::decode(cursor)?;
        let key = Key::new(&last.pk, &last.sk);
        key.is_possible().then(|| (last, Item::from(&key))).ok_or_else(forged_cursor)
    }
}

/// A read of the `T`s in one partition, in rising order of sort key unless reversed.
pub struct Query<'a, T> {
    range: Range<'a>,
    record: PhantomData<T>,
}

struct Range<'a> {
    ctx: &'a Context,
    table: Table,
    index: Option<Index>,
    consistent: bool,
    pk: String,
    bounds: Option<(String, String)>,
    rising: bool,
}

impl Context {
    /// Queries a partition of `T`'s table, consistently.
    pub fn query<T: Record>(&self, pk: impl Into<String>) -> Query<'_, T> {
        let range = Range {
            ctx: self,
            table: T::TABLE,
            index: None,
            consistent: true,
            pk: pk.into(),
            bounds: None,
            rising: true,
        };
        Query { range, record: PhantomData }
    }

    /// Queries a partition of the lookup index, which may lag: it finds candidates and decides nothing.
    pub fn lookup<T: Record>(&self, pk: impl Into<String>) -> Query<'_, T> {
        self.query(pk).on(Index { name: "lookup", partition_key: "lookupPk" })
    }

    /// Like [`Context::lookup`] and in the same order, for the records with one `status`. The table
    /// must have the status index.
    pub fn lookup_by_status<T: Record>(&self, status: impl Into<String>) -> Query<'_, T> {
        self.query(status).on(Index { name: "status", partition_key: "status" })
    }
}

/// `None` for a read that was refused because its index is new and still filling,
/// for a caller that has another way. One that has none passes the error on: a request is then
/// answered 503, and a scheduled run leaves its work to the next.
pub fn unless_filling<T>(read: Result<T>) -> Result<Option<T>> {
    match read {
        Err(error) if error.is_index_filling() => {
            tracing::warn!(%error, "an index cannot be read yet");
            Ok(None)
        }
        read => read.map(Some),
    }
}

impl<T: Record> Query<'_, T> {
    fn on(mut self, index: Index) -> Self {
        self.range.index = Some(index);
        self.eventually_consistent()
    }

    /// Keeps to sort keys that start with `prefix`.
    pub fn prefix(self, prefix: &str) -> Self {
        self.between(prefix, format!("{prefix}{}", char::MAX))
    }

    /// Keeps to sort keys from `low` to `high`, both included.
    pub fn between(mut self, low: impl Into<String>, high: impl Into<String>) -> Self {
        self.range.bounds = Some((low.into(), high.into()));
        self
    }

    /// Reads from the highest sort key down.
    pub fn reversed(mut self) -> Self {
        self.range.rising = false;
        self
    }

    /// Reads at half the price, but a write of the last second may be missing.
    pub fn eventually_consistent(mut self) -> Self {
        self.range.consistent = false;
        self
    }

    /// Every record in the range.
    pub async fn all(self) -> Result<Vec<T>> {
        open_all(self.range.read(holds::<T>, None, None).await?)
    }

    /// The first `count` records.
    pub async fn first(self, count: usize) -> Result<Vec<T>> {
        open_all(self.range.read(holds::<T>, None, Some(count)).await?)
    }

    /// The page that a client asked for.
    pub async fn page(self, paging: &Paging) -> Result<Page<T>> {
        let size = paging.size()?;
        let start =
            paging.cursor.as_deref().map(|cursor| self.range.start_key(cursor)).transpose()?;
        let rows = self.range.read(holds::<T>, start, Some(size + 1)).await?;
        let Page { items, cursor } = Page::cut(rows, size, |last| self.range.last_key(last));
        Ok(Page { items: open_all(items)?, cursor })
    }
}

impl Range<'_> {
    fn last_key(&self, row: &Row) -> LastKey {
        let Key { pk, sk } = row.key();
        LastKey { pk, sk, lookup_sk: self.index.and(row.lookup_sk()).map(str::to_owned) }
    }

    fn start_key(&self, cursor: &str) -> Result<Item> {
        let (last, mut start) = LastKey::decode(cursor)?;
        let position = match (self.index, &last.lookup_sk) {
            (Some(index), Some(position)) if (1..=LONGEST_SORT_KEY).contains(&position.len()) => {
                start.extend([
                    (index.partition_key.to_owned(), text(&self.pk)),
                    ("lookupSk".to_owned(), text(position)),
                ]);
                position
            }
            (None, None) if last.pk == self.pk => &last.sk,
            _ => return Err(forged_cursor()),
        };
        match &self.bounds {
            Some((low, high)) if !(low..=high).contains(&position) => Err(forged_cursor()),
            _ => Ok(start),
        }
    }

    fn is_possible(&self) -> bool {
        let possible = |sk: &str| Key::new(&self.pk, sk).is_possible();
        self.bounds
            .as_ref()
            .map_or(possible("-"), |(low, high)| low <= high && possible(low) && possible(high))
    }

    async fn read(
        &self,
        is_wanted: fn(&str) -> bool,
        mut start: Option<Item>,
        wanted: Option<usize>,
    ) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        if !self.is_possible() {
            return Ok(rows);
        }
        let (pk, sk) = self.index.map_or(("pk", "sk"), |index| (index.partition_key, "lookupSk"));
        let request = (self.ctx.dynamodb().query().table_name(self.table.name(self.ctx)?))
            .set_index_name(self.index.map(|index| index.name.to_owned()))
            .consistent_read(self.consistent)
            .scan_index_forward(self.rising)
            .expression_attribute_names("#pk", pk)
            .expression_attribute_values(":pk", text(&self.pk));
        let request = match &self.bounds {
            None => request.key_condition_expression("#pk = :pk"),
            Some((low, high)) => request
                .key_condition_expression(format!("#pk = :pk AND {sk} BETWEEN :low AND :high"))
                .expression_attribute_values(":low", text(low))
                .expression_attribute_values(":high", text(high)),
        };
        // A short or empty page proves nothing: only a missing last key ends the range.
        while wanted != Some(rows.len()) {
            let limit = wanted.and_then(|wanted| i32::try_from(wanted - rows.len()).ok());
            let reply =
                Box::pin(request.clone().set_limit(limit).set_exclusive_start_key(start).send())
                    .await?;
            for item in reply.items.into_iter().flatten() {
                rows.extend(Some(Row::from_item(item)?).filter(|row| is_wanted(row.kind())));
            }
            start = reply.last_evaluated_key;
            if start.is_none() {
                break;
            }
        }
        Ok(rows)
    }
}

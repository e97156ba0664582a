//! Reads of a range of one partition, whole or in pages.

use std::marker::PhantomData;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Item, Key, Record, Row, Table, item::text, read::open_all};
use crate::{Context, Error, Result};

const LOOKUP_INDEX: &str = "lookup";
const DEFAULT_LIMIT: i64 = 50;
const LARGEST_LIMIT: i64 = 100;
const LONGEST_SORT_KEY: usize = 1024;

/// The `?limit=` and `?cursor=` of a list.
#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// How many items to return: 50 unless given.
    #[param(minimum = 1, maximum = 100)]
    pub limit: Option<i64>,
    /// The `cursor` of the page before.
    pub cursor: Option<String>,
}

impl Paging {
    /// The page size, checked.
    pub fn size(&self) -> Result<usize> {
        match self.limit.unwrap_or(DEFAULT_LIMIT) {
            limit @ 1..=LARGEST_LIMIT => Ok(limit as usize),
            _ => Err(Error::invalid(format!("`limit` must be from 1 to {LARGEST_LIMIT}."))),
        }
    }
}

/// A part of a list.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Page<T> {
    /// This part.
    pub items: Vec<T>,
    /// Where the next part starts, or null at the end.
    #[schema(required)]
    pub cursor: Option<String>,
}

impl<T> Page<T> {
    /// The same page, of something else.
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(convert).collect(), cursor: self.cursor }
    }
}

/// The last item of a page. It is not signed, because it can only move a caller within the
/// range that the route has chosen for them.
#[derive(Serialize, Deserialize)]
pub(super) struct Cursor {
    pk: String,
    sk: String,
    #[serde(rename = "at", skip_serializing_if = "Option::is_none")]
    lookup_sk: Option<String>,
}

impl Cursor {
    pub(super) fn key(&self) -> Key {
        Key::new(&self.pk, &self.sk)
    }

    pub(super) fn encode(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(serde_json::to_vec(self).unwrap_or_default())
    }

    pub(super) fn decode(cursor: &str) -> Result<Self> {
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(cursor).map_err(|_| forged())?;
        serde_json::from_slice::<Self>(&bytes)
            .ok()
            .filter(|cursor| cursor.key().is_possible())
            .ok_or_else(forged)
    }
}

fn forged() -> Error {
    Error::invalid("`cursor` must be one that this list returned.")
}

/// A read of the `T`s in one partition, in rising order of sort key unless reversed.
pub struct Query<'a, T> {
    range: Range<'a>,
    record: PhantomData<T>,
}

struct Range<'a> {
    ctx: &'a Context,
    table: Table,
    on_lookup: bool,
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
            on_lookup: false,
            consistent: true,
            pk: pk.into(),
            bounds: None,
            rising: true,
        };
        Query { range, record: PhantomData }
    }

    /// Queries a partition of the lookup index, which may lag: it finds candidates and decides nothing.
    pub fn lookup<T: Record>(&self, pk: impl Into<String>) -> Query<'_, T> {
        let mut query = self.query(pk);
        query.range.on_lookup = true;
        query.glancing()
    }
}

impl<T: Record> Query<'_, T> {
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
    pub fn glancing(mut self) -> Self {
        self.range.consistent = false;
        self
    }

    /// Every record in the range.
    pub async fn all(self) -> Result<Vec<T>> {
        open_all(self.range.read(T::KIND, None, None).await?)
    }

    /// The first `count` records.
    pub async fn first(self, count: usize) -> Result<Vec<T>> {
        open_all(self.range.read(T::KIND, None, Some(count)).await?)
    }

    /// The page that a client asked for.
    pub async fn page(self, paging: &Paging) -> Result<Page<T>> {
        let size = paging.size()?;
        let start =
            paging.cursor.as_deref().map(|cursor| self.range.start_key(cursor)).transpose()?;
        // One more than the page holds tells whether it is the last.
        let mut rows = self.range.read(T::KIND, start, Some(size + 1)).await?;
        let more = rows.len() > size;
        rows.truncate(size);
        let cursor = rows.last().filter(|_| more).map(|last| self.range.cursor_at(last));
        Ok(Page { items: open_all(rows)?, cursor })
    }
}

impl Range<'_> {
    fn cursor_at(&self, row: &Row) -> String {
        let Key { pk, sk } = row.key();
        Cursor { pk, sk, lookup_sk: row.lookup_sk().filter(|_| self.on_lookup).map(str::to_owned) }
            .encode()
    }

    fn start_key(&self, cursor: &str) -> Result<Item> {
        let cursor = Cursor::decode(cursor)?;
        let mut start = Item::from(&cursor.key());
        let position = match &cursor.lookup_sk {
            Some(position)
                if self.on_lookup && (1..=LONGEST_SORT_KEY).contains(&position.len()) =>
            {
                start.extend([
                    ("lookupPk".to_owned(), text(&self.pk)),
                    ("lookupSk".to_owned(), text(position)),
                ]);
                position
            }
            None if !self.on_lookup && cursor.pk == self.pk => &cursor.sk,
            _ => return Err(forged()),
        };
        match &self.bounds {
            Some((low, high)) if !(low..=high).contains(&position) => Err(forged()),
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
        kind: &str,
        mut start: Option<Item>,
        wanted: Option<usize>,
    ) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        if !self.is_possible() {
            return Ok(rows);
        }
        let (pk, sk) = if self.on_lookup { ("lookupPk", "lookupSk") } else { ("pk", "sk") };
        let request = (self.ctx.dynamodb().query().table_name(self.table.name(self.ctx)?))
            .set_index_name(self.on_lookup.then(|| LOOKUP_INDEX.to_owned()))
            .consistent_read(self.consistent)
            .scan_index_forward(self.rising)
            .expression_attribute_values(":pk", text(&self.pk));
        let request = match &self.bounds {
            None => request.key_condition_expression(format!("{pk} = :pk")),
            Some((low, high)) => request
                .key_condition_expression(format!("{pk} = :pk AND {sk} BETWEEN :low AND :high"))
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
                rows.extend(Some(Row::from_item(item)?).filter(|row| row.kind() == kind));
            }
            start = reply.last_evaluated_key;
            if start.is_none() {
                break;
            }
        }
        Ok(rows)
    }
}

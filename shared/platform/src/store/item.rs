//! The attributes that every stored item has, around its record's `body`.

use std::collections::HashMap;

use aws_sdk_dynamodb::types::AttributeValue;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Body, Key, Record, due_time, record::holds};
use crate::{Error, Result, Time};

/// An item as the SDK holds it.
pub type Item = HashMap<String, AttributeValue>;

/// Replaced on every write by a random number. Unlike a counter, that cannot come round again
/// after a delete, and it lets a write that is sent twice recognise its own first landing.
pub(super) type Revision = u64;

const BODY: &str = "body";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Header {
    pk: String,
    sk: String,
    kind: String,
    format: u32,
    pub revision: Revision,
    pub changed_at: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    due_shard: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub due_at: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lookup_pk: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lookup_sk: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ttl: Option<i64>,
}

/// A stored item of any kind.
#[derive(Clone, Debug)]
pub struct Row {
    pub(super) header: Header,
    body: Body,
}

impl Row {
    /// Wraps a record. `was_due` is the time that the due index holds for it now.
    pub(super) fn of<T: Record>(record: &T, was_due: Option<i64>, now: Time) -> Result<Self> {
        let (key, body) = (record.key(), record.to_body()?);
        let due_at = due_time::indexed_time(record.next_deadline(), was_due, now);
        let (lookup_pk, lookup_sk) = record.lookup_key().map(|key| (key.pk, key.sk)).unzip();
        let header = Header {
            due_shard: due_at.map(|_| due_time::shard(&key)),
            due_at,
            pk: key.pk,
            sk: key.sk,
            kind: record.kind().to_owned(),
            format: body.format,
            revision: 0,
            changed_at: now.timestamp_millis(),
            status: record.status().map(str::to_owned),
            lookup_pk,
            lookup_sk,
            ttl: record.discard_at().map(|time| time.timestamp()),
        };
        Ok(Self { header, body })
    }

    /// Whether it is a `T` that another release saved, without the place in an index, the
    /// earlier deadline or the expiry that this one gives it.
    pub fn is_outdated<T: Record>(&self, now: Time) -> Result<bool> {
        let places = |Self { header, .. }: &Self| {
            let Header { status, lookup_pk, lookup_sk, ttl, due_at, .. } = header.clone();
            (status, lookup_pk, lookup_sk, ttl, due_at.is_some())
        };
        let Some(record) = self.open::<T>()? else { return Ok(false) };
        let today = Self::of(&record, self.header.due_at, now)?;
        Ok(places(&today) != places(self) || today.header.due_at < self.header.due_at)
    }

    /// Reads an item's header.
    pub fn from_item(mut item: Item) -> Result<Self> {
        let value = item.remove(BODY).unwrap_or(AttributeValue::Null(true));
        let header: Header = attributes(item)?;
        Ok(Self { body: Body { format: header.format, value }, header })
    }

    pub(super) fn into_item(self, revision: Revision) -> Result<Item> {
        let mut item: Item =
            serde_dynamo::to_item(Header { revision, ..self.header }).map_err(Error::internal)?;
        item.insert(BODY.to_owned(), self.body.value);
        Ok(item)
    }

    /// Where it is stored.
    pub fn key(&self) -> Key {
        Key::new(&self.header.pk, &self.header.sk)
    }

    pub(super) fn lookup_sk(&self) -> Option<&str> {
        self.header.lookup_sk.as_deref()
    }

    /// Its record's [`Record::KIND`].
    pub fn kind(&self) -> &str {
        &self.header.kind
    }

    /// Its record, still encoded.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// The record, if it is a `T`. One that a newer release wrote is refused, and so can never
    /// be overwritten by code that would drop what it does not know.
    pub fn open<T: Record>(&self) -> Result<Option<T>> {
        let Header { kind, format, .. } = &self.header;
        if !holds::<T>(kind) {
            return Ok(None);
        }
        if *format > T::FORMAT {
            let known = T::FORMAT;
            return Err(Error::unavailable(format!(
                "{kind} {} has format {format}, and this release reads {known}",
                self.key()
            )));
        }
        let record = if *format < T::FORMAT { T::upgrade(&self.body) } else { self.body.read() };
        record.map(Some).map_err(|error| {
            Error::damaged(format!("{kind} {} cannot be read: {error}", self.key()))
        })
    }
}

/// The item that a first save of `record` at `now` would write, for loading tables in bulk.
pub fn encode<T: Record>(record: &T, now: Time) -> Result<Item> {
    Row::of(record, None, now)?.into_item(1)
}

pub(super) fn attributes<T: DeserializeOwned>(item: Item) -> Result<T> {
    serde_dynamo::from_item(item)
        .map_err(|error| Error::internal(format!("an item has a broken header: {error}")))
}

pub(super) fn text(value: impl Into<String>) -> AttributeValue {
    AttributeValue::S(value.into())
}

pub(super) fn number(value: impl ToString) -> AttributeValue {
    AttributeValue::N(value.to_string())
}

impl From<&Key> for Item {
    fn from(key: &Key) -> Self {
        Self::from([("pk".to_owned(), text(&key.pk)), ("sk".to_owned(), text(&key.sk))])
    }
}

pub(super) fn open_all<T: Record>(rows: Vec<Row>) -> Result<Vec<T>> {
    rows.iter().filter_map(|row| row.open().transpose()).collect()
}

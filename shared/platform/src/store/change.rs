use aws_lambda_events::dynamodb::StreamRecord;

use super::{Item, Record, Row};
use crate::{Result, Time};

/// One committed write, as a table's stream reports it.
pub struct Change {
    old: Item,
    new: Item,
}

impl From<StreamRecord> for Change {
    fn from(record: StreamRecord) -> Self {
        Self { old: record.old_image.into(), new: record.new_image.into() }
    }
}

impl Change {
    /// The record before the write, if there was one and it is a `T`.
    pub fn before<T: Record>(&self) -> Result<Option<T>> {
        row(&self.old)?.map_or(Ok(None), |row| row.open())
    }

    /// The record after the write, if there is one and it is a `T`.
    pub fn after<T: Record>(&self) -> Result<Option<T>> {
        row(&self.new)?.map_or(Ok(None), |row| row.open())
    }

    /// The game time of the write. A delete has none.
    pub fn time(&self) -> Result<Option<Time>> {
        Ok(row(&self.new)?.and_then(|row| Time::from_timestamp_millis(row.header.changed_at)))
    }
}

fn row(image: &Item) -> Result<Option<Row>> {
    (!image.is_empty()).then(|| Row::from_item(image.clone())).transpose()
}

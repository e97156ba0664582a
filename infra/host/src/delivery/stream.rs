//! One function's place in one table's stream.

use std::{mem, sync::Arc};

use anyhow::Result;
use dynoxide::{
    actions::{get_records::GetRecordsRequest, get_shard_iterator::encode_shard_iterator},
    streams,
};
use serde_json::{Value, json};

use super::step::{Step, give_up, maybe_late};
use crate::{
    lambdas::Lambda,
    services::{Fault, Losses, Services},
    template::StreamTrigger,
};

const RECORDS_PER_READ: usize = 200;
/// What dynoxide adds to the sequence numbers that it stores, to give them DynamoDB's 21 digits.
const SEQUENCE_OFFSET: i128 = 10_i128.pow(20);
/// Keeps the last record that every reader has passed, since the next sequence number is made from it.
const TRIM: &str =
    "DELETE FROM _stream_records WHERE table_name = ?1 AND CAST(sequence_number AS INTEGER)
    < (SELECT min(value) FROM _host_numbers WHERE name LIKE 'stream ' || ?1 || ' %')";

pub(super) struct StreamReader {
    lambda: Arc<Lambda>,
    trigger: StreamTrigger,
    bookmark: String,
    /// The sequence number of the last record that is done with.
    position: i64,
    failures: u64,
    /// The records after `position` that the last batch had no room for.
    read_ahead: Vec<Record>,
}

#[derive(Clone)]
struct Record {
    sequence_number: i64,
    event: Value,
}

impl StreamReader {
    pub(super) async fn resume(
        services: &Services,
        lambda: &Arc<Lambda>,
        trigger: &StreamTrigger,
    ) -> Result<Self> {
        let bookmark = format!("stream {} {}", trigger.table, lambda.name());
        let position = services.database.number(&bookmark).await?;
        // Holds back the other readers' trimming from the start.
        services.database.set_number(&bookmark, position).await?;
        Ok(Self {
            lambda: lambda.clone(),
            trigger: trigger.clone(),
            bookmark,
            position,
            failures: 0,
            read_ahead: Vec::new(),
        })
    }

    pub(super) async fn step(&mut self, services: &Services) -> Result<Step> {
        let (mut batch, mut last) = (Vec::new(), None);
        let (mut records, mut has_caught_up) = (mem::take(&mut self.read_ahead), false);
        if records.is_empty() {
            records = self.read(services).await?;
            has_caught_up = records.len() < RECORDS_PER_READ;
        }
        let mut records = records.into_iter();
        for record in records.by_ref() {
            last = Some(record.sequence_number);
            if self.trigger.filters.iter().any(|filter| filter.matches(&record.event)) {
                batch.push(record);
            }
            if batch.len() == self.trigger.batch_size {
                break;
            }
        }
        let Some(last) = last else {
            return Ok(Step::Idle);
        };
        let success =
            if batch.is_empty() && has_caught_up { Step::Skipped } else { Step::Delivered };
        let batch = self.disturb(services, batch).await?;
        let failed = self.deliver(services, batch).await;
        let position = match failed {
            None => last,
            Some(failed) if self.failures < self.trigger.retries => failed - 1,
            Some(failed) => {
                let what = format!("record {failed} of {}", self.trigger.table);
                give_up(services, &self.lambda, &what).await?;
                failed
            }
        };
        self.failures =
            if failed.is_some_and(|failed| position < failed) { self.failures + 1 } else { 0 };
        self.move_to(services, position).await?;
        if failed.is_some() {
            return Ok(Step::Failed);
        }
        self.read_ahead = records.collect();
        Ok(success)
    }

    async fn read(&self, services: &Services) -> Result<Vec<Record>> {
        let table = &self.trigger.table;
        let shard_iterator = encode_shard_iterator(table, &streams::shard_id(table), self.position);
        let request = GetRecordsRequest { shard_iterator, limit: Some(RECORDS_PER_READ) };
        let records =
            services.database.with(|db| Ok(db.dynamodb.get_records(request)?.records)).await?;
        let convert = |record: dynoxide::actions::get_records::Record| {
            let sequence_number =
                i64::try_from(record.dynamodb.sequence_number.parse::<i128>()? - SEQUENCE_OFFSET)?;
            Ok(Record { sequence_number, event: serde_json::to_value(record)? })
        };
        records.into_iter().map(convert).collect()
    }

    /// Returns the earliest record that was not handled.
    async fn deliver(&self, services: &Services, batch: Vec<Record>) -> Option<i64> {
        if batch.is_empty() {
            return None;
        }
        maybe_late(services, &self.lambda).await;
        let events: Vec<&Value> = batch.iter().map(|record| &record.event).collect();
        let first_failed = match self.lambda.handle(json!({"Records": events})).await {
            Ok(response) => {
                let failed = response["batchItemFailures"][0].get("itemIdentifier")?;
                events
                    .iter()
                    .position(|event| event["dynamodb"]["SequenceNumber"] == *failed)
                    .unwrap_or(0)
            }
            Err(error) => {
                tracing::warn!("a stream batch failed: {error:#}");
                0
            }
        };
        batch[first_failed..].iter().map(|record| record.sequence_number).min()
    }

    async fn disturb(&self, services: &Services, batch: Vec<Record>) -> Result<Vec<Record>> {
        let injects = |fault| services.faults.injects(fault, self.lambda.name());
        let mut disturbed: Vec<Record> = Vec::new();
        for record in batch {
            if injects(Fault::DroppedRecord) {
                Losses::count_dropped_record(&services.database).await?;
                continue;
            }
            // Records of one item keep their order.
            let may_overtake = disturbed.last().is_some_and(|last| {
                last.event["dynamodb"]["Keys"] != record.event["dynamodb"]["Keys"]
            });
            let overtakes = may_overtake && injects(Fault::Reordered);
            disturbed.insert(disturbed.len() - usize::from(overtakes), record.clone());
            if injects(Fault::Repeated) {
                disturbed.push(record);
            }
        }
        Ok(disturbed)
    }

    async fn move_to(&mut self, services: &Services, position: i64) -> Result<()> {
        self.position = position;
        services.database.set_number(&self.bookmark, position).await?;
        let table = self.trigger.table.clone();
        services
            .database
            .with(move |db| Ok(db.sql.prepare_cached(TRIM)?.execute([table]).map(drop)?))
            .await
    }
}

//! The faults that are DynamoDB's own: conflicts, stale indexes, short pages and unprocessed keys.

use std::{
    collections::{HashMap, HashSet},
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::Result;
use serde_json::{Value, json};

use super::{Aws, Reply, operation::Operation};
use crate::host::Fault;

const REMEMBERED_ANSWERS: usize = 1000;

/// What those faults need to remember.
#[derive(Default)]
pub struct Unkindness {
    being_written: Mutex<HashSet<String>>,
    /// The last answer to each index query.
    answers: Mutex<HashMap<String, Reply>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Items that a write in flight has to itself.
struct Hold<'a> {
    being_written: &'a Mutex<HashSet<String>>,
    items: Vec<String>,
}

impl Unkindness {
    /// Fails with which of the items are held already.
    fn hold(&self, items: Vec<String>) -> Result<Hold<'_>, Vec<bool>> {
        let mut held = lock(&self.being_written);
        let taken: Vec<bool> = items.iter().map(|item| held.contains(item)).collect();
        if taken.contains(&true) {
            return Err(taken);
        }
        held.extend(items.iter().cloned());
        Ok(Hold { being_written: &self.being_written, items })
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        let mut held = lock(self.being_written);
        for item in &self.items {
            held.remove(item);
        }
    }
}

impl Aws {
    fn is_unkind(&self) -> bool {
        self.role.is_some() && self.services.faults.are_enabled()
    }

    pub(super) async fn write_unkindly(&self, operation: Operation) -> Result<Reply> {
        if !self.is_unkind() {
            return self.execute(operation).await;
        }
        let faults = &self.services.faults;
        match self
            .services
            .unkindness
            .hold(operation.accesses().iter().map(|access| access.item_id()).collect())
        {
            Ok(_hold) => {
                tokio::time::sleep(Duration::from_millis(faults.pick(1..5))).await;
                self.execute(operation).await
            }
            Err(taken) => {
                faults.count(Fault::Conflict);
                let reply = conflict(&operation, &taken);
                self.charge(&operation, &reply);
                Ok(reply)
            }
        }
    }

    pub(super) async fn read_unkindly(&self, operation: Operation) -> Result<Reply> {
        match operation.name.as_str() {
            "BatchGetItem" if self.strikes(Fault::Unprocessed) => {
                self.leave_unprocessed(operation).await
            }
            "Query" if operation.request.get("IndexName").is_some() => {
                self.query_index(operation).await
            }
            "Query" | "Scan" => self.page(operation).await,
            _ => self.execute(operation).await,
        }
    }

    /// A stale index answers as it did last time, or with nothing if it was never asked.
    async fn query_index(&self, operation: Operation) -> Result<Reply> {
        let answers = &self.services.unkindness.answers;
        let question = || {
            let mut request = operation.request.clone();
            request["ExpressionAttributeValues"][":now"] = Value::Null;
            request.to_string()
        };
        if self.strikes(Fault::StaleIndex) {
            return Ok(lock(answers)
                .get(&question())
                .cloned()
                .unwrap_or_else(|| Reply::ok(json!({"Items": [], "Count": 0}))));
        }
        let question = self.is_unkind().then(question);
        let reply = self.page(operation).await?;
        if let Some(question) = question {
            let mut answers = lock(answers);
            if answers.len() >= REMEMBERED_ANSWERS {
                answers.clear();
            }
            answers.insert(question, reply.clone());
        }
        Ok(reply)
    }

    /// An empty page needs a place to go on from, so only a later page can be empty.
    async fn page(&self, mut operation: Operation) -> Result<Reply> {
        if self.strikes(Fault::ShortPage) {
            if let Some(start) = operation.request.get("ExclusiveStartKey") {
                return Ok(Reply::ok(json!({"Items": [], "Count": 0, "LastEvaluatedKey": start})));
            }
            operation.request["Limit"] = 1.into();
        }
        self.execute(operation).await
    }

    /// Processes one key of each table.
    async fn leave_unprocessed(&self, mut operation: Operation) -> Result<Reply> {
        let mut unprocessed = json!({});
        for (table, batch) in
            operation.request["RequestItems"].as_object_mut().into_iter().flatten()
        {
            if let Some(keys) =
                batch.get_mut("Keys").and_then(Value::as_array_mut).filter(|keys| keys.len() > 1)
            {
                unprocessed[table] = json!({"Keys": keys.split_off(1)});
            }
        }
        let mut reply = self.execute(operation).await?;
        reply.body["UnprocessedKeys"] = unprocessed;
        Ok(reply)
    }
}

fn conflict(operation: &Operation, taken: &[bool]) -> Reply {
    if operation.name != "TransactWriteItems" {
        return Reply::error(
            400,
            "TransactionConflictException",
            "Transaction is ongoing for the item",
        );
    }
    let mut reply = Reply::error(400, "TransactionCanceledException", "Transaction cancelled");
    let reason =
        |&taken: &bool| json!({"Code": if taken { "TransactionConflict" } else { "None" }});
    reply.body["CancellationReasons"] = taken.iter().map(reason).collect();
    reply
}

//! The faults that are DynamoDB's own: conflicts, stale reads, new indexes, short pages and
//! unprocessed keys.

use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::{
    caller::Caller,
    operation::{Access, Operation},
    reply::Reply,
};
use crate::services::Fault;

impl Caller {
    fn meets_random_faults(&self) -> bool {
        self.role.is_some() && self.services.faults.are_enabled()
    }

    pub(super) async fn write_with_faults(&self, operation: Operation) -> Result<Reply> {
        if !self.meets_random_faults() {
            return self.execute(operation).await;
        }
        let faults = &self.services.faults;
        let items = operation.accesses().iter().map(Access::item_id).collect();
        match self.services.fault_state.hold(items) {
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

    pub(super) async fn read_with_faults(&self, operation: Operation) -> Result<Reply> {
        if let Some(index) = operation.request["IndexName"].as_str() {
            let table = operation.request["TableName"].as_str().unwrap_or_default();
            if let Some(words) = self.services.indexes.refusal(table, index) {
                return Ok(Reply::error(400, "ValidationException", &words));
            }
            return self.query_index(operation).await;
        }
        let may_lag = operation.accesses().iter().any(Access::is_eventually_consistent);
        let stale = (may_lag && self.injects(Fault::StaleIndex)).then(|| operation.clone());
        let mut reply = match operation.name.as_str() {
            "BatchGetItem" if self.injects(Fault::Unprocessed) => {
                self.leave_unprocessed(operation).await?
            }
            "Query" | "Scan" => self.page(operation).await?,
            _ => self.execute(operation).await?,
        };
        if let Some(operation) = stale.filter(|_| reply.status == 200) {
            self.make_stale(&operation, &mut reply.body);
        }
        Ok(reply)
    }

    /// A stale index answers as it did last time, or with nothing if it was never asked.
    async fn query_index(&self, operation: Operation) -> Result<Reply> {
        let state = &self.services.fault_state;
        let question = || {
            let mut request = operation.request.clone();
            request["ExpressionAttributeValues"][":now"] = Value::Null;
            request.to_string()
        };
        if self.injects(Fault::StaleIndex) {
            let nothing = || json!({"Items": [], "Count": 0});
            return Ok(Reply::ok(state.last_answer(&question()).unwrap_or_else(nothing)));
        }
        let question = self.meets_random_faults().then(question);
        let reply = self.page(operation).await?;
        if let Some(question) = question.filter(|_| reply.status == 200) {
            state.remember_answer(question, reply.body.clone());
        }
        Ok(reply)
    }

    /// An empty page needs a place to go on from, so only a later page can be empty.
    async fn page(&self, mut operation: Operation) -> Result<Reply> {
        if self.injects(Fault::ShortPage) {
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
                let left = keys.split_off(1);
                unprocessed[table] = batch.clone();
                unprocessed[table]["Keys"] = left.into();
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

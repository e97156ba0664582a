//! Runs a DynamoDB call on the embedded database, and meters it.

use anyhow::Result;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    caller::Caller,
    operation::{Access, Operation},
    reply::Reply,
};
use crate::{services::Connections, template::listed};

impl Caller {
    pub(super) async fn execute(&self, operation: Operation) -> Result<Reply> {
        let database = &self.services.database;
        let is_brief = operation.reads_by_key();
        let may_be_read_stale = self.services.faults.are_possible();
        let work = move |db: &mut Connections| {
            let replaced = if may_be_read_stale {
                items_replaced(&db.dynamodb, &operation)
            } else {
                Vec::new()
            };
            Ok((run(&db.dynamodb, &operation)?, replaced, operation))
        };
        let (reply, replaced, operation) =
            if is_brief { database.briefly(work).await? } else { database.with(work).await? };
        for (item, before) in replaced.into_iter().filter(|_| reply.status == 200) {
            self.services.fault_state.remember_write(item, before);
        }
        self.charge(&operation, &reply);
        Ok(reply)
    }

    pub(super) fn charge(&self, operation: &Operation, reply: &Reply) {
        let tables = || listed(&reply.body["ConsumedCapacity"]);
        let units = |capacity: &Value| capacity["CapacityUnits"].as_f64().unwrap_or(0.0);
        let mut total: f64 = tables().map(units).sum();
        let indexes =
            tables().filter_map(|table| table["GlobalSecondaryIndexes"].as_object()).flatten();
        let on_indexes: f64 = indexes.map(|(_, index)| units(index)).sum();
        if operation.writes() && reply.status != 200 {
            let factor = if operation.name == "TransactWriteItems" { 2.0 } else { 1.0 };
            let units: f64 = operation.accesses().iter().map(Access::units_when_refused).sum();
            total = factor * units;
        }
        self.services.meter.count(|usage| {
            if operation.writes() {
                usage.writes += 1;
                usage.write_units += total;
                usage.index_write_units += on_indexes;
            } else {
                usage.reads += 1;
                usage.read_units += total;
            }
        });
    }
}

/// The id and present version of each item that a call is about to change.
fn items_replaced(db: &dynoxide::Database, operation: &Operation) -> Vec<(String, Value)> {
    let present = |access: &Access| {
        let key = json!({"pk": access.key()["pk"], "sk": access.key()["sk"]});
        let request = json!({"TableName": access.table, "Key": key});
        let mut reply = typed(&request, |request| db.get_item(request)).ok()?;
        Some((access.item_id(), reply.body["Item"].take()))
    };
    operation.accesses().iter().filter(|it| it.changes_its_item()).filter_map(present).collect()
}

fn run(db: &dynoxide::Database, Operation { name, request }: &Operation) -> Result<Reply> {
    match name.as_str() {
        "GetItem" => typed(request, |request| db.get_item(request)),
        "BatchGetItem" => typed(request, |request| db.batch_get_item(request)),
        "Query" => typed(request, |request| db.query(request)),
        "Scan" => typed(request, |request| db.scan(request)),
        "PutItem" => typed(request, |request| db.put_item(request)),
        "DeleteItem" => typed(request, |request| db.delete_item(request)),
        "TransactWriteItems" => typed(request, |request| db.transact_write_items(request)),
        _ => Ok(Reply::not_served(name)),
    }
}

fn typed<Q: DeserializeOwned, A: Serialize>(
    request: &Value,
    call: impl FnOnce(Q) -> dynoxide::Result<A>,
) -> Result<Reply> {
    Ok(match call(Q::deserialize(request)?) {
        Ok(answer) => Reply::ok(serde_json::to_value(answer)?),
        Err(error) => {
            Reply { status: error.status_code(), body: serde_json::from_str(&error.to_json())? }
        }
    })
}

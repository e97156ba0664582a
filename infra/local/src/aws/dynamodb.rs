//! DynamoDB calls: authorised, run on the embedded database, and metered.

use anyhow::Result;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::{Aws, Denied, Reply, operation::Operation};
use crate::host::Connections;

impl Aws {
    pub(super) async fn dynamodb(
        &self,
        name: &str,
        mut request: Map<String, Value>,
    ) -> Result<Reply> {
        request.insert("ReturnConsumedCapacity".to_owned(), "INDEXES".into());
        if self.role.is_some() && !self.services.faults.are_possible() {
            // The database holds each token for ten minutes, and goes through them all at every
            // transaction. A commit is safe without one, which only spares it an attempt after a lost reply.
            request.remove("ClientRequestToken");
        }
        let operation = Operation { name: name.to_owned(), request: request.into() };
        for access in operation.accesses() {
            let resource = access.resource();
            let covers = |granted: &str| {
                granted
                    .strip_suffix('*')
                    .map_or(granted == resource, |start| resource.starts_with(start))
            };
            self.require(&format!("dynamodb:{}", access.action), covers)
                .map_err(|denied| Denied(format!("{denied} on {resource}")))?;
        }
        if !operation.writes() {
            return self.read_unkindly(operation).await;
        }
        let reply = self.write_unkindly(operation).await?;
        Ok(if reply.status == 200 { self.after_write(reply).await } else { reply })
    }

    pub(super) async fn execute(&self, operation: Operation) -> Result<Reply> {
        let (database, is_brief) = (&self.services.database, operation.reads_by_key());
        let work = move |db: &mut Connections| Ok((run(&db.dynamodb, &operation)?, operation));
        let (reply, operation) =
            if is_brief { database.briefly(work).await? } else { database.with(work).await? };
        self.charge(&operation, &reply);
        Ok(reply)
    }

    pub(super) fn charge(&self, operation: &Operation, reply: &Reply) {
        let consumed = &reply.body["ConsumedCapacity"];
        let tables = consumed.as_array().map_or(std::slice::from_ref(consumed), Vec::as_slice);
        let units = |capacity: &Value| capacity["CapacityUnits"].as_f64().unwrap_or(0.0);
        let mut total: f64 = tables.iter().map(units).sum();
        let indexes =
            tables.iter().filter_map(|table| table["GlobalSecondaryIndexes"].as_object()).flatten();
        let on_indexes: f64 = indexes.map(|(_, index)| units(index)).sum();
        if operation.writes() && reply.status != 200 {
            let factor = if operation.name == "TransactWriteItems" { 2.0 } else { 1.0 };
            total = factor
                * operation
                    .accesses()
                    .iter()
                    .map(|access| access.units_when_refused())
                    .sum::<f64>();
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

fn run(db: &dynoxide::Database, Operation { name, request }: &Operation) -> Result<Reply> {
    match name.as_str() {
        "GetItem" => typed(request, |request| db.get_item(request)),
        "BatchGetItem" => typed(request, |request| db.batch_get_item(request)),
        "Query" => typed(request, |request| db.query(request)),
        "Scan" => typed(request, |request| db.scan(request)),
        "PutItem" => typed(request, |request| db.put_item(request)),
        "DeleteItem" => typed(request, |request| db.delete_item(request)),
        "TransactWriteItems" => typed(request, |request| db.transact_write_items(request)),
        _ => Ok(Reply::error(
            400,
            "UnknownOperationException",
            &format!("The local host does not serve {name}"),
        )),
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

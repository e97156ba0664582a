//! DynamoDB calls: held to the caller's role before they run.

use anyhow::Result;
use serde_json::{Map, Value};

use super::{
    caller::{Caller, Denied},
    operation::Operation,
    reply::Reply,
};

impl Caller {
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
            if let Some(kind) = access.details["Item"]["kind"]["S"].as_str() {
                self.require_declared(access.table, kind)?;
            }
        }
        if !operation.writes() {
            return self.read_with_faults(operation).await;
        }
        let reply = self.write_with_faults(operation).await?;
        Ok(if reply.status == 200 { self.after_write(reply).await } else { reply })
    }
}

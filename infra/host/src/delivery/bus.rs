//! The bus events that wait for one function.

use std::sync::Arc;

use anyhow::Result;
use futures::future::join_all;
use serde_json::Value;

use super::step::{Step, give_up, maybe_late};
use crate::{
    lambdas::Lambda,
    services::{Fault, Services},
};

const AT_ONCE: u32 = 8;
/// Lambda tries a failed asynchronous invocation twice more.
const RETRIES: u32 = 2;

pub(super) struct BusReader(pub Arc<Lambda>);

struct Waiting {
    id: i64,
    event: String,
    failures: u32,
}

impl BusReader {
    pub(super) async fn step(&self, services: &Services) -> Result<Step> {
        let function = self.0.name().to_owned();
        let read = services.database.briefly(move |db| {
            let mut select = db.sql.prepare_cached("SELECT id, event, failures FROM _host_bus WHERE function = ?1 ORDER BY id LIMIT ?2")?;
            let rows = select.query_map((function, AT_ONCE), |row| Ok(Waiting { id: row.get(0)?, event: row.get(1)?, failures: row.get(2)? }))?;
            Ok(rows.collect::<Result<Vec<_>, _>>()?)
        });
        let mut waiting = read.await?;
        if waiting.len() > 1 && services.faults.injects(Fault::Reordered, self.0.name()) {
            waiting.reverse();
        }
        if waiting.is_empty() {
            return Ok(Step::Idle);
        }
        let deliveries: Vec<_> = waiting.into_iter().map(|it| self.deliver(services, it)).collect();
        let handled = join_all(deliveries).await.into_iter().collect::<Result<Vec<_>>>()?;
        Ok(if handled.contains(&false) { Step::Failed } else { Step::Delivered })
    }

    async fn deliver(
        &self,
        services: &Services,
        Waiting { id, event, failures }: Waiting,
    ) -> Result<bool> {
        let event: Value = serde_json::from_str(&event)?;
        maybe_late(services, &self.0).await;
        let outcome = self.0.handle(event).await;
        if let Err(error) = &outcome {
            tracing::warn!("a bus event failed: {error:#}");
        }
        let statement = match outcome {
            Ok(_) if services.faults.injects(Fault::Repeated, self.0.name()) => return Ok(true),
            Err(_) if failures < RETRIES => {
                "UPDATE _host_bus SET failures = failures + 1 WHERE id = ?1"
            }
            _ => "DELETE FROM _host_bus WHERE id = ?1",
        };
        if outcome.is_err() && failures >= RETRIES {
            give_up(services, &self.0, "a bus event").await?;
        }
        services
            .database
            .with(move |db| Ok(db.sql.prepare_cached(statement)?.execute([id])?))
            .await?;
        Ok(outcome.is_ok())
    }
}

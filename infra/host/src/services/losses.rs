//! Deliveries that never happened. The count is stored, since what is missing stays missing after
//! a restart.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Database, Usage};

const DROPPED_RECORDS: &str = "dropped records";
const DEAD_LETTERS: &str = "dead letters";

/// Totals since the data folder was made.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Losses {
    pub dropped_records: u64,
    pub dead_letters: u64,
}

/// The answer to `GET /_local/meter`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MeterReading {
    #[serde(flatten)]
    pub usage: Usage,
    pub losses: Losses,
    /// Invocations that found no room under `--concurrency`.
    pub throttles: u64,
}

impl Losses {
    pub async fn read(database: &Database) -> Result<Self> {
        Ok(Self {
            dropped_records: database.number(DROPPED_RECORDS).await?.unsigned_abs(),
            dead_letters: database.number(DEAD_LETTERS).await?.unsigned_abs(),
        })
    }

    /// Call it before moving past the record, so that a kill in between counts too many.
    pub async fn count_dropped_record(database: &Database) -> Result<()> {
        database.add_one(DROPPED_RECORDS).await
    }

    pub async fn count_dead_letter(database: &Database) -> Result<()> {
        database.add_one(DEAD_LETTERS).await
    }
}

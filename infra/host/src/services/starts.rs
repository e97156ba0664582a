//! Counting the starts on a data folder, and noticing those of a host that has no backfills.

use anyhow::Result;

use super::Database;

/// Every release raises this.
const STARTS: &str = "starts";
/// What `STARTS` was raised to by the last host that had backfills.
const KNOWN_STARTS: &str = "known starts";
const INSTALLATION: &str = "installation";

pub(super) struct Start {
    pub earlier_starts: i64,
    /// Changes when such an older host has run since the last start. It may have written items of
    /// the old shape, so backfills must begin again, as they do on AWS after a rollback.
    pub installation: i64,
}

impl Start {
    /// In this order, a kill between the steps can only cause one more backfill.
    pub(super) async fn count(database: &Database) -> Result<Self> {
        let earlier_starts = database.number(STARTS).await?;
        if earlier_starts != database.number(KNOWN_STARTS).await? {
            database.set_number(INSTALLATION, earlier_starts).await?;
        }
        database.set_number(STARTS, earlier_starts + 1).await?;
        database.set_number(KNOWN_STARTS, earlier_starts + 1).await?;
        Ok(Self { earlier_starts, installation: database.number(INSTALLATION).await? })
    }
}

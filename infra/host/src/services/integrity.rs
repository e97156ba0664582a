//! Refuses a database that has lost data. SQLite itself takes a missing or empty file for a new
//! database, and finds that a page is gone only when it needs that page.

use std::{fs, path::Path};

use anyhow::{Result, anyhow, ensure};
use rusqlite::{Connection, OpenFlags};

/// SQLite's default, which the database keeps.
const PAGE_SIZE: u64 = 4096;

/// Changes neither the file nor its log, so that what is left can still be rescued.
pub(super) fn check(path: &Path) -> Result<()> {
    find_damage(path).map_err(|damage| {
        anyhow!(
            "cannot use the database {}: {damage}. Restore the data folder from a backup, or \
             delete the folder to start afresh",
            path.display()
        )
    })
}

fn find_damage(path: &Path) -> Result<()> {
    ensure!(path.exists(), "it is missing, and this folder has been served before");
    let size = fs::metadata(path)?.len();
    ensure!(size > 0, "it is empty");
    ensure!(size.is_multiple_of(PAGE_SIZE), "it is cut short");
    let sql = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let verdict: String = sql.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    ensure!(verdict == "ok", "it is cut short or damaged: {}", verdict.replace('\n', " "));
    ensure!(
        sql.table_exists(None, "_host_numbers")?,
        "it holds nothing, as when it is copied without its -wal file"
    );
    Ok(())
}

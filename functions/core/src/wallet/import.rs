//! A balance from another app.

use parlor_platform::{Result, store::Tx};
use parlor_rules::PlayerId;

use super::{
    adjust::Applied,
    ledger::{Account, Cause, post},
};

/// An operator who has credited a balance by hand under this reference does not pay it twice.
pub(super) const FIRST: &str = "import";
const CORRECTION: &str = "import-correction";

/// Loads in one round trip what [`import_balance`] would load for each player.
pub(crate) async fn load_together(tx: &Tx, uids: &[&PlayerId]) -> Result<()> {
    let accounts = uids.iter().map(|uid| Account::key_of(uid)).collect();
    let marks = uids.iter().map(|uid| Applied::key_of(uid, FIRST)).collect();
    futures::try_join!(tx.load_many::<Account>(accounts), tx.load_many::<Applied>(marks)).map(drop)
}

/// Posts the difference between the `cents` that a player brings and what they brought `before`,
/// and returns it. The caller notes `cents` in the same commit.
pub(crate) async fn import_balance(
    tx: &Tx,
    uid: &PlayerId,
    cents: i64,
    before: Option<i64>,
) -> Result<i64> {
    let first = tx.load::<Applied>(Applied::key_of(uid, FIRST)).await?;
    let change = cents - before.or(first.as_ref().map(|it| it.line.amount_cents)).unwrap_or(0);
    if change == 0 {
        return Ok(0);
    }
    let reference = if first.is_some() { CORRECTION } else { FIRST }.to_owned();
    let cause = Cause::Adjustment { reference: reference.clone() };
    let line = post(tx, uid, change, cause, tx.now()).await?;
    if first.is_none() {
        tx.put(&Applied { reference, line })?;
    }
    Ok(change)
}

//! A match comes and goes together with its lines in its players' lists.

use parlor_platform::{
    Result,
    store::{Record, Tx},
};

use super::offers::withdraw_offers;
use crate::{
    stored::{Played, StoredMatch},
    switch::SWITCH,
};

/// Saves a new match, unless the game is switched off.
pub(crate) async fn create_match(tx: &Tx, stored: StoredMatch) -> Result<StoredMatch> {
    SWITCH.require_on(tx.ctx())?;
    withdraw_offers(tx, stored.duel.humans().map(|(_, uid)| uid).collect()).await?;
    tx.put(&stored)?;
    stored.duel.humans().try_for_each(|(_, uid)| tx.put(&Played::new(uid, &stored)))?;
    Ok(stored)
}

/// Deletes a match that the commit has loaded.
pub(crate) async fn delete_match(tx: &Tx, stored: &StoredMatch) -> Result<()> {
    let lines = stored.duel.humans().map(|(_, uid)| Played::new(uid, stored).key()).collect();
    tx.load_many::<Played>(lines).await?.iter().flatten().try_for_each(|line| tx.delete(line))?;
    tx.delete(stored)
}

//! A player has one offer of a rematch out at most, and starting anything else withdraws it.

use parlor_platform::{
    Result,
    store::{Record, Tx},
};
use parlor_rules::PlayerId;

use crate::{
    stored::{Latest, StoredMatch},
    views::push_offer,
};

fn pointer(uid: &PlayerId, match_id: &str) -> Latest {
    Latest::new(uid, "rematch".to_owned(), match_id)
}

/// Notes that the player's offer is in the match `id`, and withdraws one that they made in another.
pub(crate) async fn note_offer(tx: &Tx, uid: &PlayerId, id: &str) -> Result<()> {
    let pointer = pointer(uid, id);
    if let Some(mut earlier) = pointer.previous(tx).await?.filter(|earlier| earlier.id != id) {
        withdraw_offer(tx, &mut earlier, uid)?;
    }
    tx.put(&pointer)
}

/// Withdraws the offers of players who are starting something.
///
/// Most have none, and guarding that would add an item a player to the transaction. An offer that is
/// made meanwhile counts as made afterwards.
pub(crate) async fn withdraw_offers(tx: &Tx, players: Vec<&PlayerId>) -> Result<()> {
    let keys: Vec<_> = players.into_iter().map(|uid| pointer(uid, "").key()).collect();
    for found in tx.ctx().get_many::<Latest>(keys).await? {
        if let Some(mut offered) = found.previous(tx).await? {
            withdraw_offer(tx, &mut offered, &found.uid)?;
        }
        tx.delete(&found)?;
    }
    Ok(())
}

/// Withdraws the player's offer in a match that the commit has loaded, if it stands.
pub(crate) fn withdraw_offer(tx: &Tx, stored: &mut StoredMatch, uid: &PlayerId) -> Result<()> {
    let version = stored.duel.version;
    if let Some(seat) = stored.duel.seat_of(uid) {
        stored.duel.withdraw_rematch(seat, tx.now());
    }
    push_offer(tx, stored.duel.version != version, stored, uid);
    tx.put(stored)
}

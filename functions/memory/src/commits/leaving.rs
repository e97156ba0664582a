//! Parting takes one commit. Deleting years of puzzles takes many, so the couple stays due until
//! that is done, and the sweep finishes what a request could not.

use parlor_platform::{
    Context, Result,
    store::{Key, Record, Tx},
};
use parlor_rules::PlayerId;

use crate::stored::{Couple, FormerPartner, Member, StoredPuzzle};

const PUZZLES_PER_STEP: usize = 25;

/// Ends the couple at the word of `uid`, and notes for each whom they parted from.
pub(crate) async fn leave(tx: &Tx, couple_id: &str, uid: &PlayerId) -> Result<()> {
    let couple = tx.load::<Couple>(Couple::key_of(couple_id)).await?;
    let Some(other) = couple.and_then(|couple| couple.partner_of(uid).cloned()) else {
        return Ok(());
    };
    tx.load_many::<FormerPartner>([uid, &other].map(FormerPartner::key_of).into()).await?;
    let parted_at = tx.now();
    tx.put(&FormerPartner { uid: uid.clone(), partner: other.clone(), parted_at })?;
    tx.put(&FormerPartner { uid: other, partner: uid.clone(), parted_at })?;
    end_couple(tx, couple_id, uid).await
}

/// Frees both partners, unless `uid` is out of this couple already.
pub(crate) async fn end_couple(tx: &Tx, couple_id: &str, uid: &PlayerId) -> Result<()> {
    let couple = tx.load::<Couple>(Couple::key_of(couple_id)).await?;
    let Some(mut couple) = couple.filter(|couple| couple.partner_of(uid).is_some()) else {
        return Ok(());
    };
    let [first, second] = &couple.players;
    futures::try_join!(Member::set(tx, first, None), Member::set(tx, second, None))?;
    couple.parted_at = Some(tx.now());
    tx.put(&couple)
}

/// Deletes the puzzles of the couple at `key`, and then the couple, if it has parted.
pub(crate) async fn delete_parted(ctx: &Context, key: Key) -> Result<()> {
    while ctx.commit(async |tx| delete_some(&tx, &key).await).await? {}
    Ok(())
}

/// Returns whether there is more to do. Each step is guarded by the parted couple, so a slow
/// one cannot touch a new couple that an operator has since imported under the same id.
async fn delete_some(tx: &Tx, key: &Key) -> Result<bool> {
    let couple = tx.load::<Couple>(key.clone()).await?;
    let Some(couple) = couple.filter(|couple| couple.parted_at.is_some()) else {
        return Ok(false);
    };
    let listed = StoredPuzzle::of_couple(tx.ctx(), &couple.id).first(PUZZLES_PER_STEP).await?;
    let puzzles = tx.load_many::<StoredPuzzle>(listed.iter().map(Record::key).collect()).await?;
    puzzles.iter().flatten().try_for_each(|puzzle| tx.delete(puzzle))?;
    let more = listed.len() == PUZZLES_PER_STEP;
    if !more {
        tx.delete(&couple)?;
    }
    Ok(more)
}

//! Reading a player's list of matches.

use std::collections::HashMap;

use parlor_platform::{
    Context, Result,
    store::{Page, Paging, Record},
};
use parlor_rules::PlayerId;

use crate::{
    rules::puzzle::Seat,
    stored::{Played, StoredMatch},
};

/// A page of a player's matches as they stand now, newest first, with the player's seat in each.
pub(crate) async fn matches_of(
    ctx: &Context,
    uid: &PlayerId,
    paging: &Paging,
) -> Result<Page<(StoredMatch, Seat)>> {
    let Page { items, cursor } = Played::of_player(ctx, uid).reversed().page(paging).await?;
    Ok(Page { items: open(ctx, uid, &items).await?, cursor })
}

async fn open(ctx: &Context, uid: &PlayerId, lines: &[Played]) -> Result<Vec<(StoredMatch, Seat)>> {
    let keys: Vec<_> = lines.iter().map(|line| StoredMatch::key_of(&line.match_id)).collect();
    let found: Vec<StoredMatch> = ctx.get_many(keys).await?;
    let mut by_id: HashMap<_, _> =
        found.into_iter().map(|stored| (stored.id.clone(), stored)).collect();

    let mut matches = Vec::with_capacity(lines.len());
    for line in lines {
        let Some(mut stored) = by_id.remove(&line.match_id) else { continue };
        let saved_status = stored.duel.status();
        stored.advance(ctx.now());
        // A move may be racing this ending, so it is saved before it is shown.
        if stored.duel.status() != saved_status {
            let saved = ctx.commit(async |tx| StoredMatch::load_as(&tx, &line.match_id, uid).await);
            (stored, _) = saved.await?;
        }
        matches.extend(stored.duel.seat_of(uid).map(|seat| (stored, seat)));
    }
    Ok(matches)
}

//! A player's puzzles, read without saving anything.

use parlor_platform::{
    Context, Result,
    store::{Page, Paging, Record},
};
use parlor_rules::PlayerId;

use super::puzzle::StateView;
use crate::stored::{Couple, Membership, StoredPuzzle};

/// The couple that a player's membership names, unless it has parted.
pub(crate) async fn couple_of(
    ctx: &Context,
    uid: &PlayerId,
    membership: Option<&Membership>,
) -> Result<Option<Couple>> {
    let Some(id) = membership.and_then(Membership::couple_id) else { return Ok(None) };
    Ok(ctx.get::<Couple>(Couple::key_of(id)).await?.filter(|it| it.partner_of(uid).is_some()))
}

/// A page of the couple's puzzles as `uid` sees them, newest first.
pub(crate) async fn puzzles_of(
    ctx: &Context,
    uid: &PlayerId,
    couple: Option<&Couple>,
    paging: Paging,
) -> Result<Page<StateView>> {
    let Some(couple) = couple else { return Ok(Page { items: Vec::new(), cursor: None }) };
    let Page { items, cursor } = StoredPuzzle::of_couple(ctx, &couple.id).page(&paging).await?;
    let now = ctx.now();
    let view = |mut stored: StoredPuzzle| {
        stored.advance(now);
        Some(StateView::new(&stored.puzzle, stored.puzzle.seat_of(uid)?, now))
    };
    Ok(Page { items: items.into_iter().filter_map(view).collect(), cursor })
}

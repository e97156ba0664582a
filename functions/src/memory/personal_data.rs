//! This area's part in exporting and deleting an account.

use parlor_platform::{Context, Result, store::Record};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    Couple, StoredPuzzle,
    couples::{CoupleView, InviteView, Member, Standing, clear_away, part, view_of},
    puzzles::StateView,
};

/// All that Memory Flip holds about a player. Cards that are face down stay so.
#[derive(Default, Serialize, ToSchema)]
pub struct MemoryExport {
    #[schema(required)]
    invite: Option<InviteView>,
    #[schema(required)]
    couple: Option<CoupleView>,
    /// Newest first.
    puzzles: Vec<StateView>,
}

/// Reads a player's invite, couple and puzzles. It writes nothing.
pub async fn export(ctx: &Context, uid: &PlayerId) -> Result<MemoryExport> {
    let mut export = MemoryExport::default();
    let Some(member) = ctx.get::<Member>(Member::key_of(uid)).await? else {
        return Ok(export);
    };
    let now = ctx.now();
    export.invite = InviteView::open(&member.standing, now);
    if let Some(id) = member.standing.couple_id()
        && let Some(couple) = ctx.get::<Couple>(Couple::key_of(id)).await?
        && couple.partner_of(uid).is_some()
    {
        export.couple = Some(view_of(ctx, &couple, uid).await?);
        for mut stored in StoredPuzzle::of_couple(ctx, id).all().await? {
            stored.advance(now);
            let seat = stored.puzzle.seat_of(uid);
            export.puzzles.extend(seat.map(|seat| StateView::new(&stored.puzzle, seat, now)));
        }
    }
    Ok(export)
}

/// Withdraws a player's invite, or takes them out of their couple as leaving does. If it is cut
/// off after the couple has parted, the scheduled sweep deletes the rest.
pub async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    let left = ctx.commit(async |tx| match Member::standing(&tx, uid).await? {
        Some(Standing::Coupled { couple_id, .. }) => {
            part(&tx, &couple_id, uid).await.map(|()| Some(couple_id))
        }
        _ => Member::set(&tx, uid, None).await.map(|()| None),
    });
    match left.await? {
        Some(couple_id) => clear_away(ctx, Couple::key_of(&couple_id)).await,
        None => Ok(()),
    }
}

//! Memory Flip's part in exporting and deleting an account.

use parlor_core::{
    area::{ExportPart, PersonalData, Section, Walk, json},
    players::Profile,
};
use parlor_platform::{Context, Result, store::Tx};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    commits::{delete_parted, end_couple},
    stored::{Couple, FormerPartner, Member, Membership},
    views::{CoupleView, InviteView, StateView, couple_of, couple_view, puzzles_of},
};

pub(crate) const PERSONAL_DATA: PersonalData = PersonalData::new(
    &[Section::new::<MemoryExport>("memoryFlip", |ctx, uid, part| json(export(ctx, uid, part)))],
    |ctx, uid| Box::pin(forget(ctx, uid)),
)
.end_play(|tx, uid| Box::pin(end_play(tx, uid)))
.on_suspension(Walk {
    name: "withdraw-invite",
    step: |ctx, uid, _| Box::pin(withdraw_invite(ctx, uid)),
});

/// All that Memory Flip holds about a player. Cards that are face down stay so.
#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct MemoryExport {
    #[schema(required)]
    invite: Option<InviteView>,
    #[schema(required)]
    couple: Option<CoupleView>,
    /// The uid of the partner whom they last parted from.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    former_partner: Option<String>,
    /// Newest first.
    puzzles: Vec<StateView>,
}

async fn export(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<MemoryExport> {
    let membership = ctx.get::<Member>(Member::key_of(uid)).await?.map(|member| member.membership);
    let couple = couple_of(ctx, uid, membership.as_ref()).await?;
    let mut puzzles =
        part.list("puzzles", 20, |paging| puzzles_of(ctx, uid, couple.as_ref(), paging)).await?;
    if part.is_for_operator {
        puzzles = puzzles.into_iter().map(StateView::without_secrets).collect();
    }
    let former = ctx.get::<FormerPartner>(FormerPartner::key_of(uid)).await?;
    Ok(MemoryExport {
        former_partner: former.map(|it| it.partner.to_string()),
        invite: membership.and_then(|membership| InviteView::open(&membership, ctx.now())),
        puzzles,
        couple: match &couple {
            Some(couple) => Some(couple_view(ctx, couple, uid).await?),
            None => None,
        },
    })
}

/// Withdraws the invite of a player who is suspended, so that nobody forms a couple with them.
async fn withdraw_invite(ctx: &Context, uid: &PlayerId) -> Result<Option<String>> {
    ctx.commit(async |tx| {
        let (profile, membership) = futures::try_join!(
            tx.load::<Profile>(Profile::key_of(uid)),
            Member::membership(&tx, uid)
        )?;
        let is_suspended = profile.is_some_and(|it| it.suspension_at(tx.now()).is_some());
        if is_suspended && matches!(membership, Some(Membership::Inviting { .. })) {
            Member::set(&tx, uid, None).await?;
        }
        Ok(None)
    })
    .await
}

/// Withdraws a player's invite, or takes them out of their couple as leaving does. If it is cut
/// off after the couple has parted, the scheduled sweep deletes the rest.
pub async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.commit(async |tx| end_play(&tx, uid).await).await?;
    ctx.delete_all::<FormerPartner>(&FormerPartner::key_of(uid).pk).await
}

async fn end_play(tx: &Tx, uid: &PlayerId) -> Result<()> {
    let Some(Membership::Coupled { couple_id, .. }) = Member::membership(tx, uid).await? else {
        return Member::set(tx, uid, None).await;
    };
    end_couple(tx, &couple_id, uid).await?;
    let ctx = tx.ctx().clone();
    tx.after_commit(async move {
        if let Err(error) = delete_parted(&ctx, Couple::key_of(&couple_id)).await {
            tracing::warn!(%error, "a parted couple is left to the sweep");
        }
    });
    Ok(())
}

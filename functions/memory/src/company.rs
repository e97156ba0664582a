//! A player's partners, and the invites to a couple that they can be sent.

use futures::{future::BoxFuture, try_join};
use parlor_core::{
    area::{Company, Meeting, OpenLobby},
    invite::InviteCode,
};
use parlor_platform::{Context, Result};
use parlor_rules::PlayerId;

use crate::{
    stored::{Couple, FormerPartner, Invite, Member, StoredPuzzle},
    switch::SWITCH,
};

pub(crate) struct Partners;

impl Company for Partners {
    fn meetings<'a>(
        &'a self,
        ctx: &'a Context,
        uid: &'a PlayerId,
    ) -> BoxFuture<'a, Result<Vec<Meeting>>> {
        Box::pin(async move {
            let (present, former) =
                try_join!(partner(ctx, uid), ctx.get::<FormerPartner>(FormerPartner::key_of(uid)))?;
            let former =
                former.map(|it| Meeting { uid: it.partner, game: SWITCH, at: it.parted_at });
            Ok(present.into_iter().chain(former).collect())
        })
    }

    fn lobby<'a>(
        &'a self,
        ctx: &'a Context,
        code: &'a InviteCode,
    ) -> BoxFuture<'a, Result<Option<OpenLobby>>> {
        Box::pin(async move {
            let invite = ctx.get::<Invite>(Invite::key_of(code)).await?;
            Ok(invite.map(|it| OpenLobby {
                game: SWITCH,
                players: vec![it.host],
                closes_at: it.expires_at,
            }))
        })
    }
}

/// A couple that has no puzzle yet counts as meeting now.
async fn partner(ctx: &Context, uid: &PlayerId) -> Result<Option<Meeting>> {
    let Some(id) = Member::couple_id(ctx, uid).await? else { return Ok(None) };
    let (couple, newest) = try_join!(
        ctx.get::<Couple>(Couple::key_of(&id)),
        StoredPuzzle::of_couple(ctx, &id).first(1)
    )?;
    let at = newest.first().map_or(ctx.now(), |stored| stored.puzzle.created_at());
    let partner = couple.and_then(|couple| couple.partner_of(uid).cloned());
    Ok(partner.map(|uid| Meeting { uid, game: SWITCH, at }))
}

//! Inviting and joining.

use axum::Json;
use chrono::TimeDelta;
use futures::try_join;
use parlor_core::{
    invite::{Guess, InviteCode},
    people::Blocks,
    players::{self, Caller},
};
use parlor_platform::{Context, Error, Result, http::Body, store::Tx};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    errors,
    stored::{Couple, Invite, Member, Membership},
    switch::SWITCH,
    views::{CoupleView, InviteView, couple_view},
};

const LIFETIME: TimeDelta = TimeDelta::hours(24);

#[derive(Deserialize, ToSchema)]
pub(super) struct JoinCoupleRequest {
    /// The partner's code, in any case, with or without spaces or a dash.
    #[schema(required, value_type = String, min_length = 6)]
    code: Option<String>,
}

fn already_in_couple() -> Error {
    errors::ALREADY_IN_COUPLE.because("You are in a couple already. Leave it first.")
}

fn not_an_invite() -> Error {
    errors::INVALID_CODE.because("`code` is not an open invite. Codes work once, for 24 hours.")
}

/// Makes a code, good for 24 hours, with which a partner joins. Asking again returns the open one.
#[utoipa::path(post, path = "/api/couples/invite", tag = "Memory Flip", responses(
    (status = 200, description = "The invite", body = InviteView),
    (status = 409, description = "`ALREADY_IN_COUPLE`")))]
pub(super) async fn invite_partner(ctx: Context, caller: Caller) -> Result<Json<InviteView>> {
    let invite = ctx.commit(async |tx| {
        let (_, membership) = try_join!(
            players::require_unsuspended(&tx, &caller),
            Member::membership(&tx, &caller.uid)
        )?;
        if let Some(Membership::Coupled { .. }) = membership {
            return Err(already_in_couple());
        }
        if let Some(open) = membership.and_then(|it| InviteView::open(&it, tx.now())) {
            return Ok(open);
        }
        SWITCH.require_on(&ctx)?;
        let code = InviteCode::random(&mut ctx.rng());
        let expires_at = tx.now() + LIFETIME;
        let membership = Membership::Inviting { code: code.clone(), expires_at };
        Member::set(&tx, &caller.uid, Some(membership)).await?;
        tx.put(&Invite { code: code.clone(), host: caller.uid.clone(), expires_at })?;
        Ok(InviteView { code: code.to_string(), expires_at })
    });
    invite.await.map(Json)
}

/// Forms a couple with the player who made the code. Sending it again returns the same couple.
#[utoipa::path(post, path = "/api/couples/join", tag = "Memory Flip",
    request_body = JoinCoupleRequest, responses(
    (status = 200, description = "The couple", body = CoupleView),
    (status = 400, description = "`MISSING_FIELDS`, `OWN_INVITE` or `BLOCKED`"),
    (status = 404, description = "`INVALID_CODE`: unknown, used or expired"),
    (status = 409, description = "`ALREADY_IN_COUPLE`")))]
pub(super) async fn join_couple(
    ctx: Context,
    caller: Caller,
    Body(request): Body<JoinCoupleRequest>,
) -> Result<Json<CoupleView>> {
    let [typed] = errors::required([("code", &request.code)])?;
    let code = InviteCode::parse("code", typed)
        .map_err(|malformed| errors::INVALID_CODE.because(malformed.message()))?;
    let couple = ctx.commit(async |tx| join(&tx, &caller, &code).await).await?;
    couple_view(&ctx, &couple, &caller.uid).await.map(Json)
}

async fn join(tx: &Tx, caller: &Caller, code: &InviteCode) -> Result<Couple> {
    let (_, membership, guess, invite) = try_join!(
        players::require_unsuspended(tx, caller),
        Member::membership(tx, &caller.uid),
        Guess::admit(tx, &caller.uid),
        tx.load::<Invite>(Invite::key_of(code))
    )?;
    if let Some(Membership::Coupled { couple_id, joined_with }) = membership {
        return match joined_with.as_ref() == Some(code) {
            true => tx.load(Couple::key_of(&couple_id)).await?.ok_or_else(not_an_invite),
            false => Err(already_in_couple()),
        };
    }
    let Some(Invite { host, .. }) = invite.filter(|invite| tx.now() < invite.expires_at) else {
        return Err(guess.refuse(tx, not_an_invite()));
    };
    if host == caller.uid {
        return Err(errors::OWN_INVITE.because("This is your own code. Send it to your partner."));
    }
    if !Blocks::admit(tx, &caller.uid, std::slice::from_ref(&host)).await? {
        return Err(guess.refuse(tx, not_an_invite()));
    }
    SWITCH.require_on(tx.ctx())?;
    let couple = Couple::new(tx.ctx().new_id(), [host.clone(), caller.uid.clone()]);
    let coupled =
        |joined_with| Some(Membership::Coupled { couple_id: couple.id.clone(), joined_with });
    // The host needs no check: any change in their membership deletes the invite that guards this.
    try_join!(
        Member::set(tx, &host, coupled(None)),
        Member::set(tx, &caller.uid, coupled(Some(code.clone())))
    )?;
    tx.put(&couple)?;
    Ok(couple)
}

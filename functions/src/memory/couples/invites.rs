//! Inviting and joining.

use axum::Json;
use chrono::{DateTime, TimeDelta, Utc};
use futures::try_join;
use parlor_platform::{Context, Error, Result, http::Body, store::Tx};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Couple, CoupleView, Member, Standing, member::Invite, view_of};
use crate::{
    invite::{Guesses, InviteCode},
    memory::codes,
    players::{self, Caller},
};

const LIFETIME: TimeDelta = TimeDelta::hours(24);

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = CoupleInvite)]
pub struct InviteView {
    code: String,
    expires_at: DateTime<Utc>,
}

impl InviteView {
    /// The invite of a player with this standing, if it is still good.
    pub fn open(standing: &Standing, now: Time) -> Option<Self> {
        match standing {
            Standing::Inviting { code, expires_at } if now < *expires_at => {
                Some(Self { code: code.to_string(), expires_at: *expires_at })
            }
            _ => None,
        }
    }
}

#[derive(Deserialize, ToSchema)]
pub struct JoinCoupleRequest {
    /// The partner's code, in any case, with or without spaces or a dash.
    #[schema(required, value_type = String, min_length = 6)]
    code: Option<String>,
}

fn already_in_couple() -> Error {
    codes::ALREADY_IN_COUPLE.because("You are in a couple already. Leave it first.")
}

/// Makes a code, good for 24 hours, with which a partner joins. Asking again returns the open one.
#[utoipa::path(post, path = "/api/couples/invite", tag = "Memory Flip", responses(
    (status = 200, description = "The invite", body = InviteView),
    (status = 409, description = "`ALREADY_IN_COUPLE`")))]
pub async fn invite_partner(ctx: Context, caller: Caller) -> Result<Json<InviteView>> {
    let invite = ctx.commit(async |tx| {
        let (_, standing) =
            try_join!(players::require(&tx, &caller), Member::standing(&tx, &caller.uid))?;
        if let Some(Standing::Coupled { .. }) = standing {
            return Err(already_in_couple());
        }
        if let Some(open) = standing.and_then(|standing| InviteView::open(&standing, tx.now())) {
            return Ok(open);
        }
        let (code, expires_at) = (free_code(&tx).await?, tx.now() + LIFETIME);
        let standing = Standing::Inviting { code: code.clone(), expires_at };
        Member::set(&tx, &caller.uid, Some(standing)).await?;
        tx.put(&Invite { code: code.clone(), host: caller.uid.clone(), expires_at })?;
        Ok(InviteView { code: code.to_string(), expires_at })
    });
    invite.await.map(Json)
}

async fn free_code(tx: &Tx) -> Result<InviteCode> {
    let code = InviteCode::random(&mut tx.ctx().rng());
    match tx.load::<Invite>(Invite::key_of(&code)).await? {
        None => Ok(code),
        Some(_) => Err(Error::transient("a new invite code was taken")),
    }
}

/// Forms a couple with the player who made the code. Sending it again returns the same couple.
#[utoipa::path(post, path = "/api/couples/join", tag = "Memory Flip",
    request_body = JoinCoupleRequest, responses(
    (status = 200, description = "The couple", body = CoupleView),
    (status = 400, description = "`MISSING_FIELDS` or `OWN_INVITE`"),
    (status = 404, description = "`INVALID_CODE`: unknown, used or expired"),
    (status = 409, description = "`ALREADY_IN_COUPLE`")))]
pub async fn join_couple(
    ctx: Context,
    caller: Caller,
    Body(request): Body<JoinCoupleRequest>,
) -> Result<Json<CoupleView>> {
    let [typed] = codes::required([("code", &request.code)])?;
    let code = InviteCode::parse("code", typed)
        .map_err(|malformed| codes::INVALID_CODE.because(malformed.message()))?;
    let couple =
        ctx.commit(async |tx| join(&tx, &caller, &code).await).await?.ok_or_else(|| {
            codes::INVALID_CODE
                .because("`code` is not an open invite. Codes work once, for 24 hours.")
        })?;
    view_of(&ctx, &couple, &caller.uid).await.map(Json)
}

/// Gives `None` for a wrong code, since a refusal would not save the count of wrong guesses.
async fn join(tx: &Tx, caller: &Caller, code: &InviteCode) -> Result<Option<Couple>> {
    let (_, standing, guesses, invite) = try_join!(
        players::require(tx, caller),
        Member::standing(tx, &caller.uid),
        Guesses::admit(tx, &caller.uid),
        tx.load::<Invite>(Invite::key_of(code))
    )?;
    if let Some(Standing::Coupled { couple_id, joined_with }) = standing {
        return match joined_with.as_ref() == Some(code) {
            true => tx.load(Couple::key_of(&couple_id)).await,
            false => Err(already_in_couple()),
        };
    }
    let Some(Invite { host, .. }) = invite.filter(|invite| tx.now() < invite.expires_at) else {
        return guesses.count_wrong(tx).map(|()| None);
    };
    if host == caller.uid {
        return Err(codes::OWN_INVITE.because("This is your own code. Send it to your partner."));
    }
    let couple = Couple::new(tx.ctx().new_id(), [host.clone(), caller.uid.clone()]);
    let coupled =
        |joined_with| Some(Standing::Coupled { couple_id: couple.id.clone(), joined_with });
    // The host needs no check: any change in their standing deletes the invite that guards this.
    try_join!(
        Member::set(tx, &host, coupled(None)),
        Member::set(tx, &caller.uid, coupled(Some(code.clone())))
    )?;
    tx.put(&couple)?;
    Ok(Some(couple))
}

//! Inviting someone whom the caller has played with.

use axum::{
    Json,
    extract::{Path, State},
};
use futures::{future::try_join_all, try_join};
use parlor_platform::{Context, Error, Result, http::Body, store::Tx};
use parlor_rules::PlayerId;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    Blocks, Companies,
    invitation::{Invitation, SentInvite},
    recent::people_of,
};
use crate::{
    area::OpenLobby,
    invite::InviteCode,
    players::{self, Caller},
};

#[derive(Deserialize, ToSchema)]
pub(super) struct InvitePersonRequest {
    /// The code of a lobby that the caller is in. It may be the whole link.
    code: String,
}

/// Puts an invite to a lobby of any game in a person's inbox, and on their phones. A repeat sends nothing more.
#[utoipa::path(post, path = "/api/me/people/{uid}/invite", tag = "People", params(("uid" = String, Path)),
    request_body = InvitePersonRequest,
    responses((status = 200, description = "The invite", body = SentInvite),
        (status = 400, description = "`BLOCKED`: the caller has blocked them"),
        (status = 404, description = "`NOT_FOUND`: the caller is in no open lobby with this code, or has not lately played with them")))]
pub(super) async fn invite_person(
    State(companies): State<Companies>,
    ctx: Context,
    caller: Caller,
    Path(uid): Path<String>,
    Body(request): Body<InvitePersonRequest>,
) -> Result<Json<SentInvite>> {
    let code = InviteCode::parse("code", &request.code)?;
    let invited = PlayerId::new(uid);
    let sent = ctx.commit(async |tx| invite(&tx, &companies, &caller, &invited, &code).await);
    Ok(Json(sent.await?.into()))
}

/// Whether they have blocked the caller is not looked at here, but when the notification is filed.
async fn invite(
    tx: &Tx,
    companies: &Companies,
    caller: &Caller,
    invited: &PlayerId,
    code: &InviteCode,
) -> Result<Invitation> {
    let ctx = tx.ctx();
    let (_, earlier, blocks) = try_join!(
        players::require_unsuspended(tx, caller),
        tx.load::<Invitation>(Invitation::key_of(&caller.uid, code, invited)),
        Blocks::read(ctx, std::slice::from_ref(&caller.uid))
    )?;
    blocks.require_none_by(&caller.uid, std::slice::from_ref(invited))?;
    if let Some(earlier) = earlier.filter(|it| tx.now() < it.expires_at) {
        return Ok(earlier);
    }

    let lobby = own_lobby(ctx, companies, &caller.uid, code).await?;
    lobby.game.require_on(ctx)?;
    let people = people_of(ctx, companies, &caller.uid).await?;
    if !people.iter().any(|person| person.uid == invited.as_str()) {
        return Err(Error::not_found("`uid` must be someone whom you have lately played with."));
    }
    let invitation = Invitation {
        uid: invited.clone(),
        invited_by: caller.uid.clone(),
        code: code.clone(),
        game: lobby.game.id.to_owned(),
        game_name: lobby.game.title.to_owned(),
        expires_at: lobby.closes_at,
    };
    if !lobby.players.contains(invited) {
        tx.put(&invitation)?;
    }
    Ok(invitation)
}

/// Another's lobby is refused as an unknown code is, so this is no way to guess codes.
async fn own_lobby(
    ctx: &Context,
    companies: &Companies,
    uid: &PlayerId,
    code: &InviteCode,
) -> Result<OpenLobby> {
    let reads: Vec<_> = companies.iter().map(|company| company.lobby(ctx, code)).collect();
    let mut lobbies = try_join_all(reads).await?.into_iter().flatten();
    let own = lobbies.find(|lobby| lobby.players.contains(uid) && ctx.now() < lobby.closes_at);
    own.ok_or_else(|| Error::not_found("`code` must be that of an open lobby that you are in."))
}

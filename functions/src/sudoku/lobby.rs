//! Private matches: opening a lobby, and joining one by its code.

use futures::try_join;
use parlor_platform::http::{Callable, Data};
use parlor_platform::store::Tx;
use parlor_platform::{Context, Error, Result};
use parlor_rules::puzzle::{Difficulty, Puzzle, Seat};
use parlor_rules::sudoku::{LOBBY_LIFE, Match, Status};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::entrant::{rename, seated};
use super::refusals::refusal;
use super::stored::{Latest, LobbyCode, Played, StoredMatch};
use super::wire::{self, schema};
use crate::invite::{Guesses, InviteCode};
use crate::players::{self, Caller, DisplayName};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CreateLobbyRequest {
    #[schema(schema_with = schema::difficulty)]
    difficulty: Difficulty,
    /// Replaces the name in the caller's profile.
    display_name: Option<DisplayName>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CreateLobbyResult {
    match_id: String,
    match_code: String,
    /// The same as `matchCode`.
    invite_code: String,
    invite_url: String,
    deep_link: String,
}

/// One of the two codes is required. Either may be a whole link.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct JoinLobbyRequest {
    match_code: Option<String>,
    invite_code: Option<String>,
    /// Replaces the name in the caller's profile.
    display_name: Option<DisplayName>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct JoinLobbyResult {
    match_id: String,
    #[schema(schema_with = schema::difficulty)]
    difficulty: Difficulty,
    host: LobbyHost,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LobbyHost {
    display_name: String,
    elo: u32,
}

/// The page that an invite opens.
pub fn invite_url(ctx: &Context, code: &InviteCode) -> String {
    format!("{}/join/{code}", ctx.public_url())
}

/// Opens a lobby for 30 minutes. A caller who has one open at this difficulty gets that one.
#[utoipa::path(post, path = "/createPrivateMatch", tag = "Sudoku Duo", request_body = Data<CreateLobbyRequest>,
    responses((status = 200, description = "The lobby and its invite", body = Callable<CreateLobbyResult>)))]
pub async fn create_private_match(
    ctx: Context,
    caller: Caller,
    Data { data }: Data<CreateLobbyRequest>,
) -> Result<Callable<CreateLobbyResult>> {
    let scheme = ctx.required_setting("DEEP_LINK_SCHEME")?;
    let id = ctx.new_id();
    let (match_id, code) = ctx.commit(async |tx| open(&tx, &caller, &data, &id).await).await?;
    let result = CreateLobbyResult {
        match_id,
        match_code: code.to_string(),
        invite_code: code.to_string(),
        invite_url: invite_url(&ctx, &code),
        deep_link: format!("{scheme}://join/{code}"),
    };
    Ok(Callable { result })
}

async fn open(
    tx: &Tx,
    caller: &Caller,
    request: &CreateLobbyRequest,
    id: &str,
) -> Result<(String, InviteCode)> {
    let latest = Latest::new(&caller.uid, format!("lobby#{}", request.difficulty), id);
    let (profile, previous) = try_join!(players::require(tx, caller), latest.previous(tx))?;
    let profile = rename(tx, profile, request.display_name.as_ref()).await?;
    if let Some(StoredMatch { id: open_id, code: Some(code), duel, .. }) = previous
        && (duel.status() == Status::Lobby || open_id == id)
    {
        return Ok((open_id, code));
    }

    // The code is put unread. If it is taken the commit fails, and runs again with another.
    let code = InviteCode::random(&mut tx.ctx().rng());
    let now = tx.now();
    tx.put(&LobbyCode {
        code: code.clone(),
        match_id: id.to_owned(),
        expires_at: now + LOBBY_LIFE,
    })?;
    tx.put(&latest)?;
    let lobby = Match::lobby(seated(&profile), request.difficulty, now);
    StoredMatch { code: Some(code.clone()), ..StoredMatch::new(id, lobby) }.create(tx)?;
    Ok((id.to_owned(), code))
}

/// Takes the second seat of a lobby, which starts its match.
#[utoipa::path(post, path = "/joinPrivateMatch", tag = "Sudoku Duo", request_body = Data<JoinLobbyRequest>,
    responses((status = 200, description = "The match that was joined", body = Callable<JoinLobbyResult>),
        (status = 400, description = "`LOBBY_FULL`, `OWN_LOBBY`"),
        (status = 404, description = "`NOT_FOUND`: the code is unknown or has expired"),
        (status = 429, description = "`RESOURCE_EXHAUSTED`: ten wrong codes within a minute")))]
pub async fn join_private_match(
    ctx: Context,
    caller: Caller,
    Data { data }: Data<JoinLobbyRequest>,
) -> Result<Callable<JoinLobbyResult>> {
    let code = match (data.match_code.filter(|code| !code.trim().is_empty()), data.invite_code) {
        (None, Some(typed)) => InviteCode::parse("inviteCode", &typed)?,
        (typed, _) => InviteCode::parse("matchCode", &typed.unwrap_or_default())?,
    };
    let name = data.display_name.as_ref();
    let joined = ctx.commit(async |tx| join(&tx, &caller, &code, name).await).await?;
    let stored = joined.ok_or_else(|| Error::not_found("No open lobby has this code."))?;
    wire::push_views(&ctx, &stored).await;

    let host =
        stored.duel.player(Seat::One).ok_or_else(|| Error::internal("a match has no host"))?;
    let result = JoinLobbyResult {
        host: LobbyHost { display_name: host.name.clone(), elo: host.rating },
        difficulty: stored.duel.difficulty,
        match_id: stored.id,
    };
    Ok(Callable { result })
}

/// `None` is a wrong code. It is no error here, because the guess must be saved.
async fn join(
    tx: &Tx,
    caller: &Caller,
    code: &InviteCode,
    name: Option<&DisplayName>,
) -> Result<Option<StoredMatch>> {
    let (profile, guesses, found) = try_join!(
        players::require(tx, caller),
        Guesses::admit(tx, &caller.uid),
        find(tx, caller, code)
    )?;
    let Some(mut stored) = found else {
        return guesses.count_wrong(tx).map(|()| None);
    };
    let was_waiting = stored.duel.status() == Status::Lobby;
    let guest = seated(&rename(tx, profile, name).await?);
    let deal = |difficulty| Puzzle::generate(difficulty, &mut tx.ctx().rng());
    stored.duel.join(guest, deal, tx.now()).map_err(refusal)?;
    if was_waiting {
        tx.put(&Played::new(&caller.uid, &stored))?;
    }
    tx.put(&stored)?;
    Ok(Some(stored))
}

async fn find(tx: &Tx, caller: &Caller, code: &InviteCode) -> Result<Option<StoredMatch>> {
    let Some(taken) = tx.load::<LobbyCode>(LobbyCode::key_of(code)).await? else { return Ok(None) };
    let found = tx.load::<StoredMatch>(StoredMatch::key_of(&taken.match_id)).await?;
    let was_closed = |duel: &Match| duel.game().is_none() && duel.status().is_over();
    let is_live = |duel: &Match| taken.is_live_for(&caller.uid, duel, tx.now());
    Ok(found.filter(|stored| is_live(&stored.duel) && !was_closed(&stored.duel)))
}

//! Private matches: opening a lobby, and joining one by its code.

use futures::try_join;
use parlor_core::{
    invite::InviteCode,
    players::{self, Caller, DisplayName, Profile},
};
use parlor_platform::{
    Context, Error, Result,
    http::{Callable, Data},
    store::Tx,
};
use parlor_rules::{Difficulty, Time};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    commits::{create_match, rename, seated, withdraw_offers},
    errors::refusal,
    rules::{
        LOBBY_LIFE, Match, Status, TIME_LIMIT,
        puzzle::{Puzzle, Seat},
    },
    stored::{Latest, LobbyCode, Played, StoredMatch},
    switch::SWITCH,
    views::{invite_url, push_views, schema},
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct CreateLobbyRequest {
    #[schema(value_type = schema::Difficulty)]
    difficulty: Difficulty,
    /// Renames the caller, unless it is empty or they were imported or signed in with a name.
    #[serde(default, deserialize_with = "parlor_core::players::name_unless_blank")]
    display_name: Option<DisplayName>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct CreateLobbyResult {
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
pub(super) struct JoinLobbyRequest {
    match_code: Option<String>,
    invite_code: Option<String>,
    /// Renames the caller, unless it is empty or they were imported or signed in with a name.
    #[serde(default, deserialize_with = "parlor_core::players::name_unless_blank")]
    display_name: Option<DisplayName>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct JoinLobbyResult {
    match_id: String,
    #[schema(value_type = schema::Difficulty)]
    difficulty: Difficulty,
    host: LobbyHost,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct LobbyHost {
    display_name: String,
    elo: u32,
}

impl LobbyHost {
    pub(super) fn of(duel: &Match) -> Result<Self> {
        let host = duel.player(Seat::One).ok_or_else(|| Error::internal("a match has no host"))?;
        Ok(Self { display_name: host.name.clone(), elo: host.rating })
    }
}

/// Opens a lobby for 30 minutes. A caller who has one open at this difficulty gets that one.
#[utoipa::path(post, path = "/createPrivateMatch", tag = "Sudoku Duo", request_body = Data<CreateLobbyRequest>,
    responses((status = 200, description = "The lobby and its invite", body = Callable<CreateLobbyResult>)))]
pub(super) async fn create_private_match(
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
    let (profile, previous) =
        try_join!(players::require_unsuspended(tx, caller), latest.previous(tx))?;
    let profile = rename(tx, profile, request.display_name.as_ref()).await?;
    if let Some(StoredMatch { id: open_id, code: Some(code), duel, .. }) = previous
        && (duel.status() == Status::Lobby || open_id == id)
    {
        return Ok((open_id, code));
    }

    let now = tx.now();
    let code = LobbyCode::claim(tx, &mut tx.ctx().rng(), id, now + LOBBY_LIFE)?;
    tx.put(&latest)?;
    let lobby = Match::lobby(seated(&profile), request.difficulty, now);
    create_match(tx, StoredMatch { code: Some(code.clone()), ..StoredMatch::new(id, lobby) })
        .await?;
    Ok((id.to_owned(), code))
}

/// Takes the second seat of a lobby, which starts its match.
#[utoipa::path(post, path = "/joinPrivateMatch", tag = "Sudoku Duo", request_body = Data<JoinLobbyRequest>,
    responses((status = 200, description = "The match that was joined", body = Callable<JoinLobbyResult>),
        (status = 400, description = "`LOBBY_FULL`, `OWN_LOBBY`, `BLOCKED`"),
        (status = 404, description = "`NOT_FOUND`: the code is unknown or has expired"),
        (status = 429, description = "`RESOURCE_EXHAUSTED`: too many wrong codes within a minute")))]
pub(super) async fn join_private_match(
    ctx: Context,
    caller: Caller,
    Data { data }: Data<JoinLobbyRequest>,
) -> Result<Callable<JoinLobbyResult>> {
    let code = match (data.match_code.filter(|code| !code.trim().is_empty()), data.invite_code) {
        (None, Some(typed)) => InviteCode::parse("inviteCode", &typed)?,
        (typed, _) => InviteCode::parse("matchCode", &typed.unwrap_or_default())?,
    };
    let name = data.display_name.as_ref();
    let stored = ctx.commit(async |tx| join(&tx, &caller, &code, name).await).await?;

    let result = JoinLobbyResult {
        host: LobbyHost::of(&stored.duel)?,
        difficulty: stored.duel.difficulty,
        match_id: stored.id,
    };
    Ok(Callable { result })
}

async fn join(
    tx: &Tx,
    caller: &Caller,
    code: &InviteCode,
    name: Option<&DisplayName>,
) -> Result<StoredMatch> {
    let (profile, mut stored) = try_code(tx, caller, code).await?;
    profile.require_unsuspended(tx.now())?;
    let was_waiting = stored.duel.status() == Status::Lobby;
    if was_waiting {
        update_host_name(tx.ctx(), &mut stored.duel, tx.now()).await?;
    }
    let guest = seated(&rename(tx, profile, name).await?);
    let deal = |difficulty| Puzzle::generate(difficulty, &mut tx.ctx().rng());
    stored.duel.join(guest, deal, tx.now()).map_err(refusal)?;
    if was_waiting {
        SWITCH.require_on(tx.ctx())?;
        withdraw_offers(tx, stored.duel.humans().map(|(_, uid)| uid).collect()).await?;
        tx.put(&Played::new(&caller.uid, &stored))?;
    }
    tx.put(&stored)?;
    push_views(tx, true, &stored);
    Ok(stored)
}

/// The host may have changed their name since they opened the lobby.
pub(super) async fn update_host_name(ctx: &Context, duel: &mut Match, now: Time) -> Result<()> {
    if let Some(uid) = duel.player(Seat::One).and_then(|host| host.id.clone())
        && let Some(host) = ctx.get::<Profile>(Profile::key_of(&uid)).await?
    {
        duel.rename(Seat::One, &host.display_name, now);
    }
    Ok(())
}

/// The caller and the match that a code leads to. A code that leads nowhere counts as a wrong guess.
pub(super) async fn try_code(
    tx: &Tx,
    caller: &Caller,
    code: &InviteCode,
) -> Result<(Profile, StoredMatch)> {
    LobbyCode::resolve(tx, caller, code, |stored, expires_at| {
        let duel = &stored.duel;
        let is_seated = duel.seat_of(&caller.uid).is_some();
        let works_until = if is_seated { expires_at + TIME_LIMIT } else { expires_at };
        let was_closed = duel.game().is_none() && duel.status().is_over();
        Ok((tx.now() < works_until && !was_closed).then_some(stored))
    })
    .await
}

//! Making a match, and joining one by its code.

use axum::{
    Json,
    extract::{Path, State},
};
use chrono::{DateTime, Utc};
use futures::try_join;
use parlor_core::{
    fingerprint::fingerprint,
    invite::InviteCode,
    players::{self, Caller, ExistingCaller, Profile},
};
use parlor_platform::{Code, Context, Result, http::Body, store::Tx};
use parlor_rules::play::{
    Clock,
    engine::{Setup, Status},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::path::GamePath;
use crate::{
    commits::{LoadedMatch, create_match, require_room, seated},
    errors::refusal,
    hosted::{Catalogue, HostedGame},
    stored::{LobbyCode, StoredMatch},
    views::{ClockRequest, PlayClock, PlayMatch},
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct CreatePlayMatchRequest {
    /// How many play, the bots included. Unless given, as few as can.
    seats: Option<usize>,
    /// 0 unless given.
    bots: Option<usize>,
    /// In the game's own terms.
    settings: Option<Value>,
    /// The game's own unless given.
    clock: Option<ClockRequest>,
    /// Any text of the caller's own. A repeat with it gets the first match.
    request_id: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct JoinPlayMatchRequest {
    /// It may be the whole link.
    code: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayInvite {
    game: String,
    name: String,
    /// The host's name.
    host: String,
    /// Whether a seat is still free.
    is_open: bool,
    seats: usize,
    bots: usize,
    /// How many have a seat.
    joined: usize,
    clock: PlayClock,
    expires_at: DateTime<Utc>,
    /// Null unless the caller is in the match.
    #[schema(required)]
    match_id: Option<String>,
}

/// Makes an unrated match: a lobby while seats are empty, and otherwise one under way.
#[utoipa::path(post, path = "/api/play/{game}/matches", tag = "Play", params(("game" = String, Path)),
    request_body = CreatePlayMatchRequest,
    responses((status = 200, description = "The match", body = PlayMatch),
        (status = 400, description = "`TOO_MANY_MATCHES`, or a code of the game's own for its settings")),
    extensions(("x-idempotent" = json!({"withField": "requestId"}))))]
pub(super) async fn create_play_match(
    ctx: Context,
    caller: Caller,
    GamePath(game): GamePath,
    Body(request): Body<CreatePlayMatchRequest>,
) -> Result<Json<PlayMatch>> {
    let request_id = request.request_id.filter(|id| !id.trim().is_empty());
    let repeatable = |id| fingerprint(&json!([caller.uid, game.rules.id, id]).to_string());
    let order = Order {
        id: request_id.map_or_else(|| ctx.new_id(), repeatable),
        setup: game.setup(request.settings.as_ref())?,
        seats: (request.seats, request.bots.unwrap_or(0)),
        clock: request.clock.map(|clock| clock.checked()).transpose()?,
    };
    let stored = ctx.commit(async |tx| create(&tx, &caller, game, &order).await).await?;
    view(&ctx, &caller, game, stored).await
}

struct Order {
    id: String,
    setup: Setup,
    seats: (Option<usize>, usize),
    clock: Option<Clock>,
}

async fn create(
    tx: &Tx,
    caller: &Caller,
    game: &'static HostedGame,
    order: &Order,
) -> Result<StoredMatch> {
    let (profile, first) = try_join!(
        players::require(tx, caller),
        tx.load::<StoredMatch>(StoredMatch::key_of(&order.id))
    )?;
    if let Some(first) = first {
        // A uid can come back after a deletion.
        let used = || Code::ALREADY_EXISTS.because("`requestId` has been used.");
        first.seat_of(&caller.uid).ok_or_else(used)?;
        return LoadedMatch::of(tx, game, first)?.save(tx).await;
    }
    profile.require_unsuspended(tx.now())?;
    let (host, ()) = try_join!(
        seated(tx.ctx(), &profile, game.rules.id),
        require_room(tx, &caller.uid, game.rules.id)
    )?;
    let mut rng = tx.ctx().rng();
    let made =
        order.setup.host(host, order.seats, order.clock, &mut rng, tx.now()).map_err(refusal)?;
    let mut new = StoredMatch::new(&order.id, made);
    if new.status() == Status::Lobby {
        new.code = Some(LobbyCode::claim(tx, &mut rng, &order.id, new.lobby_closes_at())?);
    }
    create_match(tx, game, new).await
}

/// Takes the next seat of a lobby. The last one starts its match. It is safe to repeat.
#[utoipa::path(post, path = "/api/play/join", tag = "Play", request_body = JoinPlayMatchRequest,
    responses((status = 200, description = "The match", body = PlayMatch),
        (status = 400, description = "`LOBBY_FULL`, `TOO_MANY_MATCHES`, `BLOCKED`"),
        (status = 404, description = "`NOT_FOUND`: the code is unknown or has expired"),
        (status = 429, description = "`RESOURCE_EXHAUSTED`: too many wrong codes within a minute")))]
pub(super) async fn join_play_match(
    State(games): State<Catalogue>,
    ctx: Context,
    caller: Caller,
    Body(request): Body<JoinPlayMatchRequest>,
) -> Result<Json<PlayMatch>> {
    let code = InviteCode::parse("code", &request.code)?;
    let joined = ctx.commit(async |tx| {
        let (profile, mut loaded) = try_code(&tx, games, &caller, &code).await?;
        let game = loaded.game;
        if loaded.stored.seat_of(&caller.uid).is_none() {
            profile.require_unsuspended(tx.now())?;
            game.switch().require_on(&ctx)?;
            let (guest, (), ()) = try_join!(
                seated(&ctx, &profile, game.rules.id),
                require_room(&tx, &caller.uid, game.rules.id),
                update_names(&ctx, &mut loaded.stored)
            )?;
            loaded.stored.join(&game.rules, guest, tx.now()).map_err(|it| loaded.refusal(it))?;
        }
        Ok((game, loaded.save(&tx).await?))
    });
    let (game, stored) = joined.await?;
    view(&ctx, &caller, game, stored).await
}

/// Who is inviting, and to what. It joins nothing, and a wrong code counts as it does in joining.
#[utoipa::path(get, path = "/api/play/invites/{code}", tag = "Play", params(("code" = String, Path)),
    responses((status = 200, description = "The invite", body = PlayInvite),
        (status = 400, description = "`BLOCKED`"),
        (status = 404, description = "`NOT_FOUND`: the code is unknown or has expired"),
        (status = 429, description = "`RESOURCE_EXHAUSTED`: too many wrong codes within a minute")))]
pub(super) async fn preview_play_invite(
    State(games): State<Catalogue>,
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Path(code): Path<String>,
) -> Result<Json<PlayInvite>> {
    let code = InviteCode::parse("code", &code)?;
    let (_, LoadedMatch { mut stored, .. }) =
        ctx.commit(async |tx| try_code(&tx, games, &caller, &code).await).await?;
    update_names(&ctx, &mut stored).await?;
    Ok(Json(PlayInvite {
        game: stored.game.clone(),
        name: stored.name.clone(),
        host: stored.players[0].name.clone(),
        is_open: stored.status() == Status::Lobby,
        seats: stored.seats,
        bots: stored.waiting_bots.len(),
        joined: stored.players.len(),
        clock: stored.clock.into(),
        expires_at: stored.lobby_closes_at(),
        match_id: stored.seat_of(&caller.uid).map(|_| stored.id.clone()),
    }))
}

/// People may change their names while they wait in a lobby.
pub(super) async fn update_names(ctx: &Context, stored: &mut StoredMatch) -> Result<()> {
    let keys: Vec<_> = stored.humans().map(|(_, uid)| Profile::key_of(uid)).collect();
    for profile in ctx.get_many::<Profile>(keys).await? {
        if let Some(seat) = stored.seat_of(&profile.uid) {
            stored.rename(seat, &profile.display_name);
        }
    }
    Ok(())
}

/// The caller and the match that a code leads to. A code that leads nowhere counts as a wrong guess.
async fn try_code(
    tx: &Tx,
    games: Catalogue,
    caller: &Caller,
    code: &InviteCode,
) -> Result<(Profile, LoadedMatch)> {
    LobbyCode::resolve(tx, caller, code, |stored, expires_at| {
        if expires_at <= tx.now() && stored.seat_of(&caller.uid).is_none() {
            return Ok(None);
        }
        let loaded = LoadedMatch::of(tx, games.find(&stored.game)?, stored)?;
        Ok((loaded.stored.status() != Status::Abandoned).then_some(loaded))
    })
    .await
}

async fn view(
    ctx: &Context,
    caller: &Caller,
    game: &HostedGame,
    stored: StoredMatch,
) -> Result<Json<PlayMatch>> {
    let stored = stored.shown_to(ctx, &caller.uid).await?;
    PlayMatch::new(ctx, game, &stored, stored.seat_of(&caller.uid), ctx.now())
        .map(Json)
        .map_err(refusal)
}

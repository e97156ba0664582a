//! Making a match, and joining one by its code.

use axum::{
    Json,
    extract::{Path, State},
};
use futures::try_join;
use parlor_core::{
    fingerprint::fingerprint,
    invite::InviteCode,
    players::{self, Caller, ExistingCaller, Profile},
};
use parlor_platform::{Code, Context, Result, http::Body, store::Tx};
use parlor_rules::play::{
    Seat,
    engine::{MatchError, Setup, Status, Table},
};
use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{path::GamePath, playing::show};
use crate::{
    commits::{LoadedMatch, create_match, require_room, require_room_for_open_table, seated},
    errors::refusal,
    hosted::{Catalogue, HostedGame},
    stored::{LobbyCode, StoredMatch},
    views::{ClockRequest, PlayInvite, PlayMatch},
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
    /// Unless given, the game's own, or none if the match starts with one person.
    clock: Option<ClockRequest>,
    /// Whether strangers are shown the lobby: false unless given.
    open: Option<bool>,
    /// Any text of the caller's own. A repeat with it gets the first match.
    request_id: Option<String>,
}

#[derive(Deserialize, ToSchema)]
pub(super) struct JoinPlayMatchRequest {
    /// It may be the whole link.
    code: String,
    /// Unless given, the first that is empty in the host's team, or else at the table.
    seat: Option<usize>,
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
        table: Table {
            seats: request.seats,
            bots: request.bots.unwrap_or(0),
            clock: request.clock.map(|clock| clock.checked()).transpose()?,
            is_open: request.open == Some(true),
        },
    };
    let stored = ctx.commit(async |tx| create(&tx, &caller, game, &order).await).await?;
    show(&ctx, &caller, game, stored, ctx.now()).await
}

struct Order {
    id: String,
    setup: Setup,
    table: Table,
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
    let made = order.setup.host(host, order.table, &mut rng, tx.now()).map_err(refusal)?;
    let mut new = StoredMatch::new(&order.id, made);
    if new.lobby.is_open {
        require_room_for_open_table(tx, &caller.uid, game.rules.id).await?;
    }
    if new.status() == Status::Lobby {
        new.code = Some(LobbyCode::claim(tx, &mut rng, &order.id, new.lobby_closes_at())?);
    }
    create_match(tx, game, new).await
}

/// Takes a seat of a lobby. The last one starts its match. It is safe to repeat.
#[utoipa::path(post, path = "/api/play/join", tag = "Play", request_body = JoinPlayMatchRequest,
    responses((status = 200, description = "The match", body = PlayMatch),
        (status = 400, description = "`LOBBY_FULL`, `TOO_MANY_MATCHES`, `BLOCKED`"),
        (status = 403, description = "`REMOVED_FROM_LOBBY`"),
        (status = 409, description = "`SEAT_TAKEN`"),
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
            sit_down(&tx, &profile, &mut loaded, request.seat).await?;
        }
        Ok((game, loaded.save(&tx).await?))
    });
    let (game, stored) = joined.await?;
    show(&ctx, &caller, game, stored, ctx.now()).await
}

/// Seats a guest whom no block keeps from the lobby.
pub(super) async fn sit_down(
    tx: &Tx,
    profile: &Profile,
    lobby: &mut LoadedMatch,
    seat: Option<Seat>,
) -> Result<()> {
    let rules = &lobby.game.rules;
    profile.require_unsuspended(tx.now())?;
    lobby.game.switch().require_on(tx.ctx())?;
    let (guest, (), ()) = try_join!(
        seated(tx.ctx(), profile, rules.id),
        require_room(tx, &profile.uid, rules.id),
        update_names(tx.ctx(), &mut lobby.stored)
    )?;
    lobby.stored.join(rules, guest, seat, tx.now()).map_err(|it| lobby.refusal(it))
}

/// Who is inviting, and to what. It joins nothing, and a wrong code counts as it does in joining.
#[utoipa::path(get, path = "/api/play/invites/{code}", tag = "Play", params(("code" = String, Path)),
    responses((status = 200, description = "The invite", body = PlayInvite),
        (status = 400, description = "`BLOCKED`"),
        (status = 403, description = "`REMOVED_FROM_LOBBY`"),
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
    if stored.has_removed(&caller.uid) {
        return Err(refusal(MatchError::Removed));
    }
    update_names(&ctx, &mut stored).await?;
    Ok(Json(PlayInvite::new(&stored, &caller.uid)))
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

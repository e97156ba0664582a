//! Finding a table, choosing seats at it, and starting it.

use axum::{
    Json,
    extract::{Path, State},
};
use parlor_core::{
    invite::Lobby,
    people::Blocks,
    players::{self, Caller, ExistingCaller},
};
use parlor_platform::{
    Context, Error, Result,
    http::{Body, Params},
    store::{Page, Paging, Tx},
};
use parlor_rules::{
    PlayerId,
    play::{Seat, engine::Match},
};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    lobby::sit_down,
    path::{GamePath, MatchPath},
    playing::{apply, show},
};
use crate::{
    commits::LoadedMatch,
    errors::no_such_match,
    hosted::{Catalogue, HostedGame},
    stored::StoredMatch,
    views::{PlayInvite, PlayMatch},
};

#[derive(Deserialize, ToSchema)]
pub(super) struct PlaySeatRequest {
    #[schema(inline)]
    occupant: NewOccupant,
    /// With `empty`: the guest to remove, wherever they now sit. Anyone else in the seat stays.
    #[schema(value_type = Option<String>)]
    uid: Option<PlayerId>,
    /// With `empty`: true if the caller means to remove a bot, and nobody who has taken its place.
    #[serde(rename = "isAI")]
    is_ai: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum NewOccupant {
    Me,
    Bot,
    Empty,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct StartPlayMatchRequest {
    /// Whether bots take every empty seat. Otherwise those seats are closed up.
    fill_with_bots: Option<bool>,
}

/// The open lobbies of a game that the caller can join, newest first. A page may be short before the end.
#[utoipa::path(get, path = "/api/play/{game}/tables", tag = "Play", params(("game" = String, Path), Paging),
    responses((status = 200, description = "A page of invites", body = Page<PlayInvite>)))]
pub(super) async fn list_play_tables(
    ctx: Context,
    ExistingCaller(Caller { uid, .. }): ExistingCaller,
    GamePath(game): GamePath,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<PlayInvite>>> {
    let mut page = StoredMatch::open_tables(&ctx, game.rules.id).page(&paging).await?;
    let people = page.items.iter().flat_map(Lobby::people).chain([uid.clone()]);
    let blocks = Blocks::read(&ctx, &people.collect::<Vec<_>>()).await?;
    page.items.retain(|table| {
        let is_blocked = table.humans().any(|(_, other)| blocks.separate(&uid, other));
        !is_blocked && !table.has_removed(&uid) && !table.is_due(ctx.now())
    });
    Ok(Json(page.map(|table| PlayInvite::new(&table, &uid))))
}

/// Changes one seat of a lobby. Anyone in it takes an empty seat, and at an open table anyone at all.
/// The host seats a bot, or removes a bot or a guest. Filling the last seat starts the match.
#[utoipa::path(put, path = "/api/play/{game}/matches/{id}/seats/{seat}", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path), ("seat" = usize, Path)), request_body = PlaySeatRequest,
    responses((status = 200, description = "The match", body = PlayMatch),
        (status = 400, description = "`GAME_NOT_ACTIVE`: it is no lobby now. `TOO_MANY_MATCHES`, `BLOCKED`"),
        (status = 403, description = "`NOT_HOST`, `REMOVED_FROM_LOBBY`"),
        (status = 409, description = "`SEAT_TAKEN`")))]
pub(super) async fn set_play_seat(
    State(games): State<Catalogue>,
    ctx: Context,
    caller: Caller,
    Path((game, id, seat)): Path<(String, String, String)>,
    Body(PlaySeatRequest { occupant, uid, is_ai }): Body<PlaySeatRequest>,
) -> Result<Json<PlayMatch>> {
    let game = games.find(&game)?;
    let seat = seat.parse().map_err(|_| Error::invalid("`seat` must be a number, from 0."))?;
    caller.profile(&ctx).await?;
    if occupant == NewOccupant::Me {
        let joined = ctx.commit(async |tx| join_open_table(&tx, &caller, game, &id, seat).await);
        if let Some(stored) = joined.await? {
            return show(&ctx, &caller, game, stored, ctx.now()).await;
        }
    }
    let change = |lobby: &mut Match, own: Seat, now| match occupant {
        NewOccupant::Me => lobby.change_seat(own, seat),
        NewOccupant::Bot => lobby.seat_bot(&game.rules, own, seat, &mut ctx.rng(), now),
        NewOccupant::Empty => match &uid {
            Some(guest) => lobby.remove_guest(own, guest),
            None => lobby.empty_seat(own, seat, is_ai == Some(true)),
        },
    };
    apply(&ctx, &caller, &MatchPath(game, id), change).await
}

/// `None` unless the caller is a stranger to an open table, or has the seat already.
async fn join_open_table(
    tx: &Tx,
    caller: &Caller,
    game: &'static HostedGame,
    id: &str,
    seat: Seat,
) -> Result<Option<StoredMatch>> {
    let found = tx.load::<StoredMatch>(StoredMatch::key_of(id)).await?;
    let Some(saved) = found.filter(|it| it.game == game.rules.id) else { return Ok(None) };
    let mut loaded = LoadedMatch::of(tx, game, saved)?;
    match loaded.stored.seat_of(&caller.uid) {
        Some(own) if own == seat => {}
        None if loaded.stored.lobby.is_open => {
            let profile = players::require(tx, caller).await?;
            if !Blocks::admit(tx, &caller.uid, &loaded.stored.people()).await? {
                return Err(no_such_match());
            }
            sit_down(tx, &profile, &mut loaded, Some(seat)).await?;
        }
        _ => return Ok(None),
    }
    loaded.save(tx).await.map(Some)
}

/// Starts a lobby with those who are in it, and its bots.
#[utoipa::path(post, path = "/api/play/{game}/matches/{id}/start", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path)), request_body = Option<StartPlayMatchRequest>,
    responses((status = 200, description = "The match", body = PlayMatch),
        (status = 400, description = "`NOT_ENOUGH_PLAYERS`, `GAME_NOT_ACTIVE`"),
        (status = 403, description = "`NOT_HOST`")))]
pub(super) async fn start_play_match(
    ctx: Context,
    caller: Caller,
    path: MatchPath,
    Body(request): Body<StartPlayMatchRequest>,
) -> Result<Json<PlayMatch>> {
    // Unlike a move, starting is closed at once to a session that is signed out.
    caller.profile(&ctx).await?;
    let start = |lobby: &mut Match, seat, now| {
        let mut rng = ctx.rng();
        let fill_with = (request.fill_with_bots == Some(true)).then_some(&mut rng);
        lobby.start(&path.0.rules, seat, fill_with, now)
    };
    apply(&ctx, &caller, &path, start).await
}

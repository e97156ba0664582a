//! Reading a match and acting in it.

use axum::Json;
use parlor_core::players::Caller;
use parlor_platform::{
    Context, Result,
    http::{Body, Params},
};
use parlor_rules::{
    Time,
    play::{
        Seat,
        engine::{Match, MatchError, Status},
    },
};
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::{
    lobby::update_names,
    path::MatchPath,
    replay::{After, with_missed_steps},
};
use crate::{commits::LoadedMatch, hosted::HostedGame, stored::StoredMatch, views::PlayMatch};

#[derive(Deserialize, ToSchema)]
pub(super) struct PlayActionRequest {
    /// The match's `n`: how many actions the caller has taken before this one.
    n: usize,
    /// In the game's own terms, as in `legalActions`.
    #[serde(default)]
    #[schema(required)]
    action: Value,
}

/// Applies a command to the caller's match, and answers with their view.
pub(super) async fn apply(
    ctx: &Context,
    caller: &Caller,
    path: &MatchPath,
    command: impl Fn(&mut Match, Seat, Time) -> Result<(), MatchError>,
) -> Result<Json<PlayMatch>> {
    let (stored, now) = commit(ctx, caller, path, command).await?;
    show(ctx, caller, path.0, stored, now).await
}

async fn commit(
    ctx: &Context,
    caller: &Caller,
    MatchPath(game, id): &MatchPath,
    command: impl Fn(&mut Match, Seat, Time) -> Result<(), MatchError>,
) -> Result<(StoredMatch, Time)> {
    ctx.commit(async |tx| {
        let (mut loaded, seat) = LoadedMatch::by(&tx, game, id, &caller.uid).await?;
        let began_at = loaded.stored.started_at.unwrap_or(loaded.stored.created_at);
        caller.require_valid_at(ctx, began_at).await?;
        let was_lobby = loaded.stored.status() == Status::Lobby;
        let outcome = command(&mut loaded.stored, seat, tx.now()).map_err(|it| loaded.refusal(it));
        if was_lobby && loaded.stored.started_at.is_some() {
            game.switch().require_on(ctx)?;
            update_names(ctx, &mut loaded.stored).await?;
        }
        Ok((loaded.finish(&tx, outcome).await?, tx.now()))
    })
    .await
}

/// The caller's view of a match.
pub(super) async fn show(
    ctx: &Context,
    caller: &Caller,
    game: &HostedGame,
    stored: StoredMatch,
    now: Time,
) -> Result<Json<PlayMatch>> {
    show_after(ctx, caller, game, stored, None, now).await
}

/// The same, with the steps that they have missed `after` an entry.
async fn show_after(
    ctx: &Context,
    caller: &Caller,
    game: &HostedGame,
    stored: StoredMatch,
    after: Option<usize>,
    now: Time,
) -> Result<Json<PlayMatch>> {
    let stored = stored.shown_to(ctx, &caller.uid).await?;
    with_missed_steps(ctx, game, &stored, stored.seat_of(&caller.uid), after, now).await
}

/// One of the caller's matches. With `after`, its `steps` are those that the caller has missed.
#[utoipa::path(get, path = "/api/play/{game}/matches/{id}", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path), After),
    responses((status = 200, description = "The match", body = PlayMatch)))]
pub(super) async fn get_play_match(
    ctx: Context,
    caller: Caller,
    path: MatchPath,
    Params(after): Params<After>,
) -> Result<Json<PlayMatch>> {
    let (stored, now) = commit(&ctx, &caller, &path, |_, _, _| Ok(())).await?;
    show_after(&ctx, &caller, path.0, stored, after.number(), now).await
}

/// Takes an action, and the bots reply. The same action under the same `n` is safe to repeat.
#[utoipa::path(post, path = "/api/play/{game}/matches/{id}/actions", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path)), request_body = PlayActionRequest,
    responses((status = 200, description = "The match", body = PlayMatch),
        (status = 400, description = "`GAME_NOT_ACTIVE`, `SEAT_AWAY`, `TOO_MANY_INTERRUPTIONS`, `MATCH_TOO_LARGE`, or a code of the game's own, which this document does not list"),
        (status = 403, description = "`NOT_YOUR_TURN`"),
        (status = 409, description = "`STALE_TURN`: `n` is not the caller's next, and this is no repeat")))]
pub(super) async fn take_play_action(
    ctx: Context,
    caller: Caller,
    path: MatchPath,
    Body(request): Body<PlayActionRequest>,
) -> Result<Json<PlayMatch>> {
    let game = path.0;
    let action = game.action(&request.action)?;
    let act = |it: &mut Match, seat, now| it.act(&game.rules, seat, request.n, &action, now);
    let (stored, now) = commit(&ctx, &caller, &path, act).await?;
    let seat = stored.seat_of(&caller.uid);
    // A repeat plays nothing, and its sender may not have had the first answer's steps.
    let is_latest = |&seat: &Seat| stored.players[seat].tally.actions == request.n + 1;
    let own = seat.filter(is_latest).and_then(|seat| stored.entry_of(seat, request.n));
    let after = own.filter(|_| stored.news.is_none()).map(|entry| entry.number - 1);
    show_after(&ctx, &caller, game, stored, after, now).await
}

/// Takes the caller's seat back from the bot, which has played it since they were late. It is safe to repeat.
#[utoipa::path(post, path = "/api/play/{game}/matches/{id}/return", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path)),
    responses((status = 200, description = "The match", body = PlayMatch),
        (status = 400, description = "`GAME_NOT_ACTIVE`: the caller has left, or was away at the end")))]
pub(super) async fn return_to_play_seat(
    ctx: Context,
    caller: Caller,
    path: MatchPath,
) -> Result<Json<PlayMatch>> {
    apply(&ctx, &caller, &path, |it, seat, now| it.come_back(seat, now)).await
}

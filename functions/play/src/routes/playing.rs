//! Reading a match and acting in it.

use axum::Json;
use parlor_core::players::Caller;
use parlor_platform::{Context, Result, http::Body};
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

use super::{lobby::update_names, path::MatchPath};
use crate::{commits::LoadedMatch, errors::refusal, views::PlayMatch};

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
    MatchPath(game, id): &MatchPath,
    command: impl Fn(&mut Match, Seat, Time) -> Result<(), MatchError>,
) -> Result<Json<PlayMatch>> {
    let committed = ctx.commit(async |tx| {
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
    });
    let (stored, now) = committed.await?;
    let stored = stored.shown_to(ctx, &caller.uid).await?;
    PlayMatch::new(ctx, game, &stored, stored.seat_of(&caller.uid), now).map(Json).map_err(refusal)
}

/// One of the caller's matches.
#[utoipa::path(get, path = "/api/play/{game}/matches/{id}", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path)),
    responses((status = 200, description = "The match", body = PlayMatch)))]
pub(super) async fn get_play_match(
    ctx: Context,
    caller: Caller,
    path: MatchPath,
) -> Result<Json<PlayMatch>> {
    apply(&ctx, &caller, &path, |_, _, _| Ok(())).await
}

/// Takes an action, and the bots reply. The same action under the same `n` is safe to repeat.
#[utoipa::path(post, path = "/api/play/{game}/matches/{id}/actions", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path)), request_body = PlayActionRequest,
    responses((status = 200, description = "The match", body = PlayMatch),
        (status = 400, description = "`GAME_NOT_ACTIVE`, `MATCH_TOO_LARGE`, or a code of the game's own, which this document does not list"),
        (status = 403, description = "`NOT_YOUR_TURN`"),
        (status = 409, description = "`STALE_TURN`: `n` is not the caller's next, and this is no repeat")))]
pub(super) async fn take_play_action(
    ctx: Context,
    caller: Caller,
    path: MatchPath,
    Body(request): Body<PlayActionRequest>,
) -> Result<Json<PlayMatch>> {
    let (rules, action) = (&path.0.rules, path.0.action(&request.action)?);
    apply(&ctx, &caller, &path, |it, seat, now| it.act(rules, seat, request.n, &action, now)).await
}

/// Starts a lobby with those who are in it, and its bots.
#[utoipa::path(post, path = "/api/play/{game}/matches/{id}/start", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path)),
    responses((status = 200, description = "The match", body = PlayMatch),
        (status = 400, description = "`NOT_ENOUGH_PLAYERS`, `GAME_NOT_ACTIVE`"),
        (status = 403, description = "`NOT_HOST`")))]
pub(super) async fn start_play_match(
    ctx: Context,
    caller: Caller,
    path: MatchPath,
) -> Result<Json<PlayMatch>> {
    // Unlike a move, starting is closed at once to a session that is signed out.
    caller.profile(&ctx).await?;
    apply(&ctx, &caller, &path, |it, seat, now| it.start(&path.0.rules, seat, now)).await
}

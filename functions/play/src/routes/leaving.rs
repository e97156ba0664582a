//! Leaving a lobby or a match, and asking first what that would cost.

use axum::Json;
use parlor_core::{
    players::Caller,
    ranked::{AsPreviewed, Resignation},
};
use parlor_platform::{Context, Result, http::Params};
use parlor_rules::{
    Time,
    play::{
        Seat,
        engine::{Match, MatchError, Rules, Status},
    },
};

use super::{path::MatchPath, playing::apply};
use crate::{
    commits::{LoadedMatch, preview_desertion},
    errors::refusal,
    views::PlayMatch,
};

fn leave(played: &mut Match, rules: &Rules, seat: Seat, now: Time) -> Result<(), MatchError> {
    played.dismiss(seat, now);
    played.catch_up(rules, now)
}

/// Gives up a match. In a lobby it does as `leave-lobby` does.
#[utoipa::path(post, path = "/api/play/{game}/matches/{id}/resign", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path), AsPreviewed),
    responses((status = 200, description = "The match", body = PlayMatch),
        (status = 409, description = "`ABORTED`: the match has changed since `ifVersion`")))]
pub(super) async fn resign_play_match(
    ctx: Context,
    caller: Caller,
    path: MatchPath,
    Params(previewed): Params<AsPreviewed>,
) -> Result<Json<PlayMatch>> {
    let resign = |it: &mut Match, seat: Seat, now| {
        // A repeat finds the seat gone, and succeeds.
        if it.is_still_in(seat) && previewed.is_outdated_by(it.version) {
            return Err(MatchError::Changed);
        }
        leave(it, &path.0.rules, seat, now)
    };
    apply(&ctx, &caller, &path, resign).await
}

/// A host closes their lobby. A guest leaves one, which is then no match of theirs. A match that has
/// started meanwhile stays as it is.
#[utoipa::path(post, path = "/api/play/{game}/matches/{id}/leave-lobby", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path)),
    responses((status = 200, description = "The match", body = PlayMatch)))]
pub(super) async fn leave_play_lobby(
    ctx: Context,
    caller: Caller,
    path: MatchPath,
) -> Result<Json<PlayMatch>> {
    let unless_started = |it: &mut Match, seat, now| match it.status() {
        Status::Lobby => leave(it, &path.0.rules, seat, now),
        _ => Ok(()),
    };
    apply(&ctx, &caller, &path, unless_started).await
}

/// What resigning now would do. It changes nothing.
#[utoipa::path(get, path = "/api/play/{game}/matches/{id}/resign", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path)),
    responses((status = 200, description = "The consequences", body = Resignation),
        (status = 400, description = "`GAME_NOT_ACTIVE`")))]
pub(super) async fn preview_play_resignation(
    ctx: Context,
    caller: Caller,
    MatchPath(game, id): MatchPath,
) -> Result<Json<Resignation>> {
    let previewed = ctx.dry_run(async |tx| {
        let (mut loaded, seat) = LoadedMatch::by(&tx, game, &id, &caller.uid).await?;
        let stored = &mut loaded.stored;
        if stored.status() != Status::Active || !stored.is_still_in(seat) {
            return Err(refusal(MatchError::NotActive));
        }
        let version = stored.version;
        // Playing on would show what the bots do next, and so what they hold.
        if let Some(place) = stored.place_if_others_play_on(seat, tx.now()) {
            let cost = preview_desertion(&tx, &game.rules, stored, seat).await?;
            return Ok(Resignation { place, version, ..cost });
        }
        leave(stored, &game.rules, seat, tx.now()).map_err(|it| loaded.refusal(it))?;
        let ended = loaded.save(&tx).await?;
        Ok(Resignation {
            place: ended.verdict.as_ref().map_or(1, |verdict| verdict.places[seat]),
            ends_match: true,
            elo_change: ended.rating_changes().map(|changes| changes[seat]),
            unrated_reason: ended.unrated,
            is_no_show: ended.is_no_show(seat),
            version,
        })
    });
    previewed.await.map(Json)
}

//! A link that shows anyone what anyone may know of a match.
//!
//! Spectators poll, and are pushed nothing. So a crowd of them adds nothing to a player's action.

use axum::{
    Json,
    extract::{Path, State},
};
use parlor_core::players::{self, Caller};
use parlor_platform::{Code, Context, Error, Result, http::Params, store::Paging};
use parlor_rules::play::{Seat, engine::MatchError};
use rand::RngExt;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    history::as_of_now,
    path::MatchPath,
    playing::show,
    replay::{After, PlayReplay, with_missed_steps},
};
use crate::{
    commits::LoadedMatch,
    errors::refusal,
    hosted::{Catalogue, HostedGame},
    stored::StoredMatch,
    views::{PlayMatch, watch_url},
};

/// Each rewrites the match, so without a limit a player could crowd out an opponent's action until their clock ran out.
const MOST_LINKS: u8 = 10;

#[derive(Serialize, ToSchema)]
pub(super) struct PlaySpectators {
    code: String,
    url: String,
}

/// Gives the match's link for spectators, which is the same until it is revoked. Every player is shown that there is one.
#[utoipa::path(post, path = "/api/play/{game}/matches/{id}/spectators", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path)),
    responses((status = 200, description = "The link", body = PlaySpectators),
        (status = 400, description = "`FAILED_PRECONDITION`: the match has had ten links")))]
pub(super) async fn admit_play_spectators(
    ctx: Context,
    caller: Caller,
    MatchPath(game, id): MatchPath,
) -> Result<Json<PlaySpectators>> {
    let admitted = ctx.commit(async |tx| {
        let (_, (mut loaded, seat)) = futures::try_join!(
            players::require_unsuspended(&tx, &caller),
            LoadedMatch::by(&tx, game, &id, &caller.uid)
        )?;
        require_say(&loaded.stored, seat)?;
        if loaded.stored.watch_key.is_none() {
            if loaded.stored.watch_links >= MOST_LINKS {
                return Err(Code::FAILED_PRECONDITION.because(format!(
                    "A match may have {MOST_LINKS} links for spectators in all."
                )));
            }
            loaded.stored.watch_links += 1;
            loaded.stored.watch_key = Some(ctx.rng().random());
            loaded.stored.version += 1;
        }
        loaded.save(&tx).await
    });
    let code = admitted.await?.watch_code().unwrap_or_default();
    Ok(Json(PlaySpectators { url: watch_url(&ctx, &code), code }))
}

/// Revokes the match's link for spectators. Whoever may ask for one may.
#[utoipa::path(delete, path = "/api/play/{game}/matches/{id}/spectators", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path)),
    responses((status = 200, description = "The match", body = PlayMatch)))]
pub(super) async fn dismiss_play_spectators(
    ctx: Context,
    caller: Caller,
    MatchPath(game, id): MatchPath,
) -> Result<Json<PlayMatch>> {
    let revoked = ctx.commit(async |tx| {
        let (_, (mut loaded, seat)) = futures::try_join!(
            players::require(&tx, &caller),
            LoadedMatch::by(&tx, game, &id, &caller.uid)
        )?;
        require_say(&loaded.stored, seat)?;
        if loaded.stored.watch_key.take().is_some() {
            loaded.stored.version += 1;
        }
        loaded.save(&tx).await
    });
    show(&ctx, &caller, game, revoked.await?, ctx.now()).await
}

/// The link is the host's affair until the start, and then that of all who are still there.
fn require_say(stored: &StoredMatch, seat: Seat) -> Result<()> {
    if stored.started_at.is_none() && seat != stored.host {
        return Err(refusal(MatchError::NotHost));
    }
    if stored.went_on_without(seat) {
        return Err(Code::PERMISSION_DENIED.because("Those who played on decide who may watch."));
    }
    Ok(())
}

/// A match as a spectator sees it. Read it again every two seconds, with `after`, to follow it.
#[utoipa::path(get, path = "/api/play/watch/{code}", tag = "Play", security(()),
    params(("code" = String, Path), After),
    responses((status = 200, description = "The match", body = PlayMatch),
        (status = 404, description = "`NOT_FOUND`: the link is unknown or has been revoked")))]
pub(super) async fn watch_play_match(
    State(games): State<Catalogue>,
    ctx: Context,
    Path(code): Path<String>,
    Params(after): Params<After>,
) -> Result<Json<PlayMatch>> {
    let (game, stored) = watched(&ctx, games, &code).await?;
    with_missed_steps(&ctx, game, &stored, None, after.number(), ctx.now()).await
}

/// A match step by step, as a spectator could see it.
#[utoipa::path(get, path = "/api/play/watch/{code}/replay", tag = "Play", security(()),
    params(("code" = String, Path), After, Paging),
    responses((status = 200, description = "A page of steps", body = PlayReplay),
        (status = 400, description = "`REPLAY_UNAVAILABLE`: the rules have changed. `GAME_NOT_ACTIVE` before the start"),
        (status = 404, description = "`NOT_FOUND`: the link is unknown or has been revoked")))]
pub(super) async fn watch_play_replay(
    State(games): State<Catalogue>,
    ctx: Context,
    Path(code): Path<String>,
    Params(after): Params<After>,
    Params(paging): Params<Paging>,
) -> Result<Json<PlayReplay>> {
    let (game, stored) = watched(&ctx, games, &code).await?;
    PlayReplay::read(&ctx, game, &stored, None, &after, paging).await
}

async fn watched(
    ctx: &Context,
    games: Catalogue,
    code: &str,
) -> Result<(&'static HostedGame, StoredMatch)> {
    let found = StoredMatch::watched_by(ctx, code).await?;
    let stored = found.ok_or_else(|| Error::not_found("No match can be watched by this link."))?;
    let game = games.find(&stored.game)?;
    Ok((game, as_of_now(ctx, game, stored).await))
}

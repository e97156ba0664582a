//! The ranked queue's two routes.

use axum::Json;
use parlor_core::{
    players::{Caller, ExistingCaller},
    queue::{self, OpenSearch, Outcome, Place, WaitSeconds},
};
use parlor_platform::{Context, Result, http::Body};
use parlor_rules::play::engine::MatchError;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::path::GamePath;
use crate::{
    commits::{RankedQueue, caught_up},
    errors::refusal,
    stored::{PerGame, Ticket},
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlaySearchRequest {
    /// Only players with the same settings meet.
    settings: Option<Value>,
    /// How many the match is for: one of the game's `rankedSeats`, and the smallest unless given.
    seats: Option<usize>,
    /// How long to wait for people: 5 unless given.
    #[schema(inline)]
    wait_seconds: Option<WaitSeconds>,
    /// Whether bots may fill the table when the wait is over: true unless given.
    allow_bot: Option<bool>,
    /// Whether the call stays open while the search lasts: true unless given. If false, it answers at once, with `search` if that goes on.
    hold: Option<bool>,
    /// The `id` of a `search` to ask after. The call then answers at once, and starts no search.
    search_id: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlaySearchResult {
    /// Null if the search goes on, was cancelled, or ended with too few people and no bots.
    #[schema(required)]
    match_id: Option<String>,
    /// Only while the search goes on.
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<OpenSearch>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayMatchId {
    /// Null if there is no match.
    #[schema(required)]
    pub match_id: Option<String>,
}

/// Waits for a ranked table. A caller who is still in a ranked match of this game gets that one.
#[utoipa::path(post, path = "/api/play/{game}/queue", tag = "Play", params(("game" = String, Path)),
    request_body = PlaySearchRequest,
    responses((status = 200, description = "How the search stands", body = PlaySearchResult),
        (status = 400, description = "`NOT_RANKED` with these settings or seats, or a code of the game's own for its settings"),
        (status = 429, description = "`NO_SHOW_WAIT`: the caller keeps not showing up. `RESOURCE_EXHAUSTED`: this call cannot wait. The search goes on")))]
pub(super) async fn search_play_queue(
    ctx: Context,
    caller: Caller,
    GamePath(game): GamePath,
    Body(request): Body<PlaySearchRequest>,
) -> Result<Json<PlaySearchResult>> {
    let PlaySearchRequest { settings, seats, wait_seconds, allow_bot, hold, search_id } = request;
    let setup = game.setup(settings.as_ref())?;
    let ranked = setup.terms.ranked_seats().find(|&size| seats.is_none_or(|asked| asked == size));
    let seats = ranked.ok_or_else(|| refusal(MatchError::NotRanked))?;
    let bucket = Ticket::bucket(game.rules.id, setup.settings(), seats);
    let request = queue::SearchRequest {
        uid: caller.uid.clone(),
        bucket,
        wait_seconds,
        allow_bot,
        hold,
        search_id,
    };
    let queue = RankedQueue { caller: &caller, game, setup, seats };
    let Outcome { found, search } = queue::find_match(&ctx, &queue, &request).await?;
    Ok(Json(PlaySearchResult { match_id: found.map(|found| found.id), search }))
}

/// Cancels the caller's search.
#[utoipa::path(delete, path = "/api/play/{game}/queue", tag = "Play", params(("game" = String, Path)),
    responses((status = 200, description = "No match, unless it was too late", body = PlayMatchId)))]
pub(super) async fn leave_play_queue(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    GamePath(game): GamePath,
) -> Result<Json<PlayMatchId>> {
    let seated =
        ctx.commit(async |tx| match tx.load(Ticket::key_of(&caller.uid, game.rules.id)).await? {
            Some(Ticket { place: Place::Seated(id), .. }) => Ok(Some(id)),
            Some(searching) => tx.delete(&searching).map(|()| None),
            None => Ok(None),
        });
    let last = match seated.await? {
        Some(id) => caught_up(&ctx, game, &id).await?,
        None => None,
    };
    let running =
        last.filter(|it| it.seat_of(&caller.uid).is_some_and(|seat| it.is_still_in(seat)));
    Ok(Json(PlayMatchId { match_id: running.map(|it| it.id) }))
}

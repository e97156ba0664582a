//! A match step by step, under way or over.

use axum::Json;
use parlor_core::players::Caller;
use parlor_platform::{
    Context, Result,
    http::Params,
    store::{Cursor, Paging},
};
use parlor_rules::{Time, play::Seat};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::path::MatchPath;
use crate::{
    commits::LoadedMatch,
    errors::refusal,
    hosted::HostedGame,
    stored::StoredMatch,
    views::{MOST_STEP_BYTES, PlayMatch, PlayReplayStep},
};

const STEPS_PER_PAGE: i64 = 100;
/// A page ends with the step that takes it past this.
const BYTES_PER_PAGE: usize = 1024 * 1024;
/// A client that is further behind skips to the present.
const MOST_MISSED_STEPS: usize = 64;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct After {
    /// The number of the last entry of the log that the caller has.
    after: Option<u32>,
}

impl After {
    pub(super) fn number(&self) -> Option<usize> {
        self.after.map(|number| number as usize)
    }
}

/// A match with the steps `after` an entry, if there are several.
pub(super) async fn with_missed_steps(
    ctx: &Context,
    game: &HostedGame,
    stored: &StoredMatch,
    viewer: Option<Seat>,
    after: Option<usize>,
    now: Time,
) -> Result<Json<PlayMatch>> {
    let shown = PlayMatch::new(ctx, game, stored, viewer, now).map_err(refusal)?;
    let length = stored.log.length();
    let missed = after.unwrap_or(length)..length;
    if !(2..=MOST_MISSED_STEPS).contains(&missed.len()) {
        return Ok(Json(shown));
    }
    let pages = stored.pages_for(ctx, &missed).await?;
    let steps = stored.replay(&game.rules, &pages, viewer, missed, MOST_STEP_BYTES);
    Ok(Json(shown.with_steps(stored, steps.unwrap_or_default(), viewer)))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayReplay {
    /// The caller's view before any action.
    start: Value,
    to_act_at_start: Vec<usize>,
    items: Vec<PlayReplayStep>,
    /// Where the next part starts, or null at the end.
    #[schema(required)]
    cursor: Option<String>,
}

/// A match step by step, with what the caller could see at the time. A page has up to 100 steps unless `limit` is given.
#[utoipa::path(get, path = "/api/play/{game}/matches/{id}/replay", tag = "Play",
    params(("game" = String, Path), ("id" = String, Path), After, Paging),
    responses((status = 200, description = "A page of steps", body = PlayReplay),
        (status = 400, description = "`REPLAY_UNAVAILABLE`: the rules have changed. `GAME_NOT_ACTIVE` before the start")))]
pub(super) async fn replay_play_match(
    ctx: Context,
    caller: Caller,
    MatchPath(game, id): MatchPath,
    Params(after): Params<After>,
    Params(paging): Params<Paging>,
) -> Result<Json<PlayReplay>> {
    let (stored, seat) = LoadedMatch::read(&ctx, game, &id, &caller.uid).await?;
    PlayReplay::read(&ctx, game, &stored, Some(seat), &after, paging).await
}

impl PlayReplay {
    /// A page of a match as a seat saw it, or with `None` as anyone could.
    pub(super) async fn read(
        ctx: &Context,
        game: &HostedGame,
        stored: &StoredMatch,
        viewer: Option<Seat>,
        after: &After,
        mut paging: Paging,
    ) -> Result<Json<Self>> {
        paging.limit.get_or_insert(STEPS_PER_PAGE);
        let first = paging.start::<u16>()?.map(usize::from).or(after.number()).unwrap_or(0);
        let wanted = first..first + paging.size()?;
        let (start, to_act_at_start) = stored.opening(&game.rules, viewer).map_err(refusal)?;
        let pages = stored.pages_for(ctx, &wanted).await?;
        let steps =
            stored.replay(&game.rules, &pages, viewer, wanted, BYTES_PER_PAGE).map_err(refusal)?;
        let next = first + steps.len();
        Ok(Json(Self {
            start,
            to_act_at_start,
            items: PlayReplayStep::all(stored, steps, viewer),
            cursor: (next < stored.log.length()).then(|| Cursor(next).encode()),
        }))
    }
}

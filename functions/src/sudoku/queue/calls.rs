//! The queue's two routes.

use axum::Json;
use chrono::TimeDelta;
use parlor_platform::http::{Callable, Data};
use parlor_platform::{Context, Result};
use parlor_rules::puzzle::Difficulty;
use parlor_rules::sudoku::queue::{LONGEST_WAIT, USUAL_WAIT};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::search::{self, Wish};
use crate::players::{Caller, DisplayName};
use crate::sudoku::refusals::within;
use crate::sudoku::stored::{Place, StoredMatch, Ticket};
use crate::sudoku::wire::schema;

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SearchRequest {
    #[schema(schema_with = schema::difficulty)]
    difficulty: Difficulty,
    /// Replaces the name in the caller's profile.
    display_name: Option<DisplayName>,
    /// How long to wait for a human: 5 unless given.
    #[schema(minimum = 0, maximum = 25)]
    wait_seconds: Option<i64>,
    /// Whether to take a bot when the wait is over: true unless given.
    allow_bot: Option<bool>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SearchResult {
    /// Null if the search was cancelled, or ended with no human and no bot.
    #[schema(required)]
    match_id: Option<String>,
    /// Whether the opponent is a human.
    opponent_found: bool,
    /// Whether the opponent is a bot.
    ai_opponent: bool,
    #[schema(required)]
    opponent: Option<Opponent>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Opponent {
    display_name: String,
    elo: u32,
    #[serde(rename = "isAI")]
    is_ai: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CancelResult {
    /// Null unless it was too late, and the caller is in this ranked match.
    #[schema(required)]
    match_id: Option<String>,
}

/// Waits for a ranked opponent. A caller who is in a ranked match gets that one.
#[utoipa::path(post, path = "/matchmaking", tag = "Sudoku Duo", request_body = Data<SearchRequest>,
    responses((status = 200, description = "How the search ended", body = Callable<SearchResult>)))]
pub async fn matchmaking(
    ctx: Context,
    caller: Caller,
    Data { data }: Data<SearchRequest>,
) -> Result<Callable<SearchResult>> {
    let seconds = data.wait_seconds.unwrap_or(USUAL_WAIT.num_seconds());
    let wish = Wish {
        difficulty: data.difficulty,
        name: data.display_name,
        wait: TimeDelta::seconds(within("waitSeconds", seconds, 0..=LONGEST_WAIT.num_seconds())?),
        allow_bot: data.allow_bot.unwrap_or(true),
    };
    let found = search::find_match(&ctx, &caller, &wish).await?;

    let other = found.iter().flat_map(|stored| stored.duel.players());
    let opponent =
        other.map(|(_, player)| player).find(|player| !player.is(&caller.uid)).map(|player| {
            Opponent {
                display_name: player.name.clone(),
                elo: player.rating,
                is_ai: player.is_bot(),
            }
        });
    let result = SearchResult {
        match_id: found.map(|stored| stored.id),
        opponent_found: opponent.as_ref().is_some_and(|opponent| !opponent.is_ai),
        ai_opponent: opponent.as_ref().is_some_and(|opponent| opponent.is_ai),
        opponent,
    };
    Ok(Callable { result })
}

/// Cancels the caller's search.
#[utoipa::path(delete, path = "/api/sudoku/queue", tag = "Sudoku Duo",
    responses((status = 200, description = "Whether it was too late", body = CancelResult)))]
pub async fn cancel_search(ctx: Context, caller: Caller) -> Result<Json<CancelResult>> {
    let match_id = ctx.commit(async |tx| match tx.load(Ticket::key_of(&caller.uid)).await? {
        Some(Ticket { place: Place::Seated(id), .. }) => {
            let last = tx.load::<StoredMatch>(StoredMatch::key_of(&id)).await?;
            Ok(last.filter(|last| !last.duel.status().is_over()).map(|last| last.id))
        }
        Some(searching) => tx.delete(&searching).map(|()| None),
        None => Ok(None),
    });
    Ok(Json(CancelResult { match_id: match_id.await? }))
}

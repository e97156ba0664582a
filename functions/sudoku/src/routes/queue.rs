//! The queue's two routes.

use axum::Json;
use parlor_core::{
    players::{Caller, DisplayName, ExistingCaller},
    queue::{self, OpenSearch, Outcome, WaitSeconds},
};
use parlor_platform::{
    Context, Result,
    http::{Callable, Data},
};
use parlor_rules::Difficulty;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    commits::RankedQueue,
    stored::{Place, StoredMatch, Ticket},
    views::schema,
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct SearchRequest {
    #[schema(value_type = schema::Difficulty)]
    difficulty: Difficulty,
    /// Renames the caller, unless it is empty or they were imported or signed in with a name.
    #[serde(default, deserialize_with = "parlor_core::players::name_unless_blank")]
    display_name: Option<DisplayName>,
    /// How long to wait for a human: 5 unless given.
    #[schema(inline)]
    wait_seconds: Option<WaitSeconds>,
    /// Whether to take a bot when the wait is over: true unless given.
    allow_bot: Option<bool>,
    /// Whether the call stays open while the search lasts: true unless given. If false, it answers at once, with `search` if that goes on.
    hold: Option<bool>,
    /// The `id` of a `search` to ask after. The call then answers at once, and starts no search.
    search_id: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct SearchResult {
    /// Null if the search goes on, was cancelled, or ended with no human and no bot.
    #[schema(required)]
    match_id: Option<String>,
    /// Whether the opponent is a human.
    opponent_found: bool,
    /// Whether the opponent is a bot.
    ai_opponent: bool,
    #[schema(required)]
    opponent: Option<Opponent>,
    /// Only while the search goes on.
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<OpenSearch>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Opponent {
    display_name: String,
    elo: u32,
    #[serde(rename = "isAI")]
    is_ai: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct CancelResult {
    /// Null unless it was too late, and the caller is in this ranked match.
    #[schema(required)]
    match_id: Option<String>,
}

/// Waits for a ranked opponent. A caller who is in a ranked match gets that one.
#[utoipa::path(post, path = "/matchmaking", tag = "Sudoku Duo", request_body = Data<SearchRequest>,
    responses((status = 200, description = "How the search ended", body = Callable<SearchResult>),
        (status = 429, description = "`NO_SHOW_WAIT`: the caller keeps not showing up. `RESOURCE_EXHAUSTED`: this call cannot wait. The search goes on")))]
pub(super) async fn matchmaking(
    ctx: Context,
    caller: Caller,
    Data { data }: Data<SearchRequest>,
) -> Result<Callable<SearchResult>> {
    let request = queue::SearchRequest {
        uid: caller.uid.clone(),
        bucket: data.difficulty,
        wait_seconds: data.wait_seconds,
        allow_bot: data.allow_bot,
        hold: data.hold,
        search_id: data.search_id,
    };
    let ranked = RankedQueue { caller: &caller, name: data.display_name.as_ref() };
    let Outcome { found, search } = queue::find_match(&ctx, &ranked, &request).await?;

    let players = found.iter().flat_map(|stored| stored.duel.players());
    let other = players.map(|(_, player)| player).find(|player| !player.is(&caller.uid));
    let opponent = other.map(|player| Opponent {
        display_name: player.name.clone(),
        elo: player.rating,
        is_ai: player.is_bot(),
    });
    let result = SearchResult {
        match_id: found.map(|stored| stored.id),
        opponent_found: opponent.as_ref().is_some_and(|opponent| !opponent.is_ai),
        ai_opponent: opponent.as_ref().is_some_and(|opponent| opponent.is_ai),
        opponent,
        search,
    };
    Ok(Callable { result })
}

/// Cancels the caller's search.
#[utoipa::path(delete, path = "/api/sudoku/queue", tag = "Sudoku Duo",
    responses((status = 200, description = "Whether it was too late", body = CancelResult)))]
pub(super) async fn cancel_search(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
) -> Result<Json<CancelResult>> {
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

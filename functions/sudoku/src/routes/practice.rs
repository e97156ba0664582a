//! Matches against the player's own practice bot.

use axum::Json;
use parlor_core::players::{self, Caller, ExistingCaller};
use parlor_platform::{Context, Result, http::Body};
use parlor_rules::Difficulty;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    commits::begin_practice,
    rules::{bot::Personality, puzzle::Seat},
    stored::PracticeBot,
    views::{AiProfile, MatchView, match_view, schema},
};

#[derive(Deserialize, ToSchema)]
pub(super) struct PracticeRequest {
    #[schema(value_type = schema::Difficulty)]
    pub difficulty: Difficulty,
    /// Kept for later matches.
    #[schema(value_type = schema::Personality)]
    #[serde(default)]
    pub personality: Option<Personality>,
}

/// Starts an unrated match against the caller's bot, or returns their identical running one.
#[utoipa::path(post, path = "/api/sudoku/practice", tag = "Sudoku Duo", request_body = PracticeRequest,
    responses((status = 200, description = "The match", body = MatchView)))]
pub(super) async fn start_practice(
    ctx: Context,
    caller: Caller,
    Body(request): Body<PracticeRequest>,
) -> Result<Json<MatchView>> {
    let id = ctx.new_id();
    let started = ctx.commit(async |tx| {
        let profile = players::require_unsuspended(&tx, &caller).await?;
        let stored =
            begin_practice(&tx, &profile, request.difficulty, request.personality, &id, None)
                .await?;
        match_view(&ctx, &stored, Seat::One, tx.now()).await
    });
    Ok(Json(started.await?))
}

/// What the caller's practice bot has learnt.
#[utoipa::path(get, path = "/api/sudoku/ai-profile", tag = "Sudoku Duo",
    responses((status = 200, description = "The bot's profile", body = AiProfile)))]
pub(super) async fn get_ai_profile(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
) -> Result<Json<AiProfile>> {
    let practice_bot = ctx.get::<PracticeBot>(PracticeBot::key_of(&caller.uid)).await?;
    Ok(Json(practice_bot.map(|practice_bot| practice_bot.profile).unwrap_or_default().into()))
}

//! A player's record in one game.

use parlor_core::players::OnlineStats;
use parlor_platform::{Context, Result};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use crate::stored::{PerGame, Rating};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlayRating {
    game: String,
    elo: u32,
    games_played: u32,
    wins: u32,
    losses: u32,
    draws: u32,
}

impl PlayRating {
    /// One for each game in which the player has had a rated match or an adjustment.
    pub(crate) async fn all_of(ctx: &Context, uid: &PlayerId) -> Result<Vec<Self>> {
        let view = |Rating { game, stats, .. }| {
            let OnlineStats { elo, games_played, wins, losses, draws } = stats;
            Self { game, elo, games_played, wins, losses, draws }
        };
        Ok(Rating::all_of(ctx, uid).await?.into_iter().map(view).collect())
    }
}

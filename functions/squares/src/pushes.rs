//! Telling those who look at a board that it or its game has changed.

use parlor_core::realtime;
use parlor_platform::{Context, Result};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

/// What has changed. It is both the push, and all that is needed of the event.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
#[schema(as = SquaresPush, description = "What has changed, to be read again.")]
pub(crate) enum Changed {
    /// A board that the player watches changed.
    #[serde(rename_all = "camelCase")]
    #[serde(alias = "board.entered", alias = "board.drawn", alias = "board.paid")]
    #[serde(alias = "board.refunded", alias = "board.updated")]
    Board { board_id: String },
    /// The game of such a board changed.
    #[serde(rename_all = "camelCase", alias = "game.updated")]
    Game { game_id: String },
}

impl Changed {
    fn topic(&self) -> String {
        match self {
            Self::Board { board_id } => format!("board#{board_id}"),
            Self::Game { game_id } => game_topic(game_id),
        }
    }
}

pub(crate) fn game_topic(game_id: &str) -> String {
    format!("game#{game_id}")
}

pub(crate) async fn watch(
    ctx: &Context,
    uid: &PlayerId,
    board_id: &str,
    game_id: &str,
) -> Result<()> {
    let board = Changed::Board { board_id: board_id.to_owned() };
    realtime::watch(ctx, uid, &[board.topic(), game_topic(game_id)]).await
}

pub(crate) async fn tell_viewers(ctx: &Context, detail: &Value) -> Result<()> {
    match Changed::deserialize(detail) {
        Ok(changed) => realtime::tell_viewers(ctx, &changed.topic(), changed).await,
        Err(_) => Ok(()),
    }
}

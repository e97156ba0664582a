//! Naming the game in the lists of a player's history, which store only its id.

use std::collections::{BTreeMap, BTreeSet};

use parlor_platform::{Context, Result};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::stored::{StoredGame, read_boards};

/// Who plays in the game.
#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Teams {
    home_team: String,
    away_team: String,
}

/// The teams of these games, by id.
pub(super) async fn teams_of(
    ctx: &Context,
    ids: BTreeSet<String>,
) -> Result<BTreeMap<String, Teams>> {
    let keys: Vec<_> = ids.iter().map(|id| StoredGame::key_of(id)).collect();
    let games = ctx.get_many::<StoredGame>(keys).await?.into_iter();
    Ok(games
        .map(|it| (it.id, Teams { home_team: it.home_team, away_team: it.away_team }))
        .collect())
}

/// Gives `gameId` and the teams to whatever has a `boardId` or a `gameId`.
pub(crate) async fn caption(ctx: &Context, mut subjects: Vec<&mut Value>) -> Result<()> {
    let id = |subject: &Value, field| subject[field].as_str().map(str::to_owned);
    let without_game = subjects.iter().filter(|subject| subject["gameId"].is_null());
    let board_ids = without_game.filter_map(|subject| id(subject, "boardId")).collect();
    let boards = read_boards(ctx, board_ids).await?;
    for subject in &mut subjects {
        if let Some(Some(board)) = id(subject, "boardId").and_then(|id| boards.get(&id)) {
            subject["gameId"] = board.game_id.as_str().into();
        }
    }
    let game_ids = subjects.iter().filter_map(|subject| id(subject, "gameId")).collect();
    let games = teams_of(ctx, game_ids).await?;
    for subject in subjects {
        if let Some(teams) = id(subject, "gameId").and_then(|id| games.get(&id)) {
            subject["homeTeam"] = teams.home_team.as_str().into();
            subject["awayTeam"] = teams.away_team.as_str().into();
        }
    }
    Ok(())
}

//! Looking at a game, and adding one.

use axum::{Json, extract::Path, response::Response};
use parlor_core::{
    access::{Act, Reason, may},
    players::{Allowed, DisplayName},
};
use parlor_platform::{Code, Context, Result, http::Body, input::InputTime};
use serde::Deserialize;
use utoipa::ToSchema;

use super::viewer::Viewer;
use crate::{id::ChosenId, stored::StoredGame, views::GameView};

/// A game.
#[utoipa::path(get, path = "/api/games/{id}", tag = "Squares", params(("id" = String, Path)),
    responses((status = 200, description = "The game", body = GameView)))]
pub(super) async fn get_game(ctx: Context, _: Viewer, Path(id): Path<String>) -> Result<Response> {
    Ok(GameView::from(StoredGame::read(&ctx, &id).await?).tagged())
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct CreateGameRequest {
    #[schema(value_type = String, min_length = 1, max_length = 50)]
    home_team: DisplayName,
    #[schema(value_type = String, min_length = 1, max_length = 50)]
    away_team: DisplayName,
    start_time: InputTime,
    /// Give one to make the request safe to repeat. With ESPN's id, the feed updates the game.
    game_id: Option<ChosenId>,
    reason: Option<Reason>,
}

/// Adds a game to the schedule.
#[utoipa::path(post, path = "/api/admin/games", tag = "Operator", request_body = CreateGameRequest,
    responses((status = 200, description = "The game", body = GameView),
        (status = 409, description = "`ALREADY_EXISTS`: another game has this id")),
    extensions(("x-idempotent" = json!({"withField": "gameId"}))))]
pub(super) async fn create_game(
    ctx: Context,
    operator: Allowed<may::Manage>,
    Body(request): Body<CreateGameRequest>,
) -> Result<Json<GameView>> {
    let id = request.game_id.map_or_else(|| ctx.new_id(), |chosen| chosen.0);
    let (home, away) = (String::from(request.home_team), String::from(request.away_team));
    let start = request.start_time.0;
    let act = Act::new("game.create", "game", &id).because(request.reason.as_ref());
    let created = ctx.commit(async |tx| {
        let new = || StoredGame::new(&id, &home, &away, start, tx.now());
        let game = tx.load(StoredGame::key_of(&id)).await?.unwrap_or_else(new);
        tx.put(&game)?;
        operator.log(&tx, act.clone()).await.map(|()| game)
    });
    let game = created.await?;
    let same_start = [game.first_start, game.game.start()].contains(&start);
    if !same_start || game.home_team != home || game.away_team != away {
        return Err(Code::ALREADY_EXISTS
            .because("`gameId` belongs to a game with other teams or another start time."));
    }
    Ok(Json(game.into()))
}

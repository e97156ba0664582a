//! The schedule: listing games, and adding one.

use axum::{Json, extract::Path};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use parlor_platform::{
    Code, Context, Error, Result,
    http::{Body, Params},
    input::InputTime,
    store::{Page, Paging},
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::{
    StoredGame,
    game_view::{GameStatusName, GameView},
    id::ChosenId,
    viewer::Viewer,
};
use crate::players::{DisplayName, Operator};

/// The most games that one request looks through for those that pass its filter.
const LOOKED_AT: usize = 2000;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct GameFilter {
    /// Only games with this status.
    #[param(inline)]
    status: Option<GameStatusName>,
    /// Only games that are disputed, or only those that are not.
    disputed: Option<bool>,
}

impl GameFilter {
    fn admits(&self, StoredGame { game, .. }: &StoredGame) -> bool {
        self.status.is_none_or(|status| status == game.status().into())
            && self.disputed.is_none_or(|disputed| disputed == game.is_disputed())
    }
}

/// The place in the schedule that a cursor stands for.
fn place_of(cursor: &str) -> Result<String> {
    let is_place = |place: &String| {
        place.split_once('#').is_some_and(|(slot, id)| {
            slot.len() == 15
                && slot.parse::<u64>().is_ok()
                && ChosenId::try_from(id.to_owned()).is_ok()
        })
    };
    let place =
        BASE64_URL_SAFE_NO_PAD.decode(cursor).ok().and_then(|it| String::from_utf8(it).ok());
    place
        .filter(is_place)
        .ok_or_else(|| Error::invalid("`cursor` must be one that this list returned."))
}

/// Games by start time, the earliest first. The list may lag a change by a second.
#[utoipa::path(get, path = "/api/games", tag = "Squares", params(GameFilter, Paging),
    responses((status = 200, description = "A page of games", body = Page<GameView>)))]
pub async fn list_games(
    ctx: Context,
    _: Viewer,
    Params(filter): Params<GameFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<GameView>>> {
    let size = paging.size()?;
    let filtered = filter.status.is_some() || filter.disputed.is_some();
    let batch = if filtered { 100 } else { size };
    let mut from = paging.cursor.as_deref().map_or(Ok("0".to_owned()), place_of)?;
    let (mut items, mut looked_at) = (Vec::new(), 0);
    loop {
        let schedule = ctx.lookup::<StoredGame>(StoredGame::SCHEDULE).between(&from, "~");
        let mut games = schedule.first(batch + 1).await?;
        let next = games.get(batch).map(StoredGame::place);
        games.truncate(batch);
        for game in games {
            let place = game.place();
            let game = game.up_to_date(&ctx).await?;
            if !filter.admits(&game) {
                continue;
            }
            if items.len() == size {
                return Ok(page(items, Some(place)));
            }
            items.push(game.into());
        }
        looked_at += batch;
        match next {
            Some(next) if filtered && looked_at < LOOKED_AT => from = next,
            next => return Ok(page(items, next)),
        }
    }
}

fn page(items: Vec<GameView>, next: Option<String>) -> Json<Page<GameView>> {
    Json(Page { items, cursor: next.map(|place| BASE64_URL_SAFE_NO_PAD.encode(place)) })
}

/// A game.
#[utoipa::path(get, path = "/api/games/{id}", tag = "Squares", params(("id" = String, Path)),
    responses((status = 200, description = "The game", body = GameView)))]
pub async fn get_game(ctx: Context, _: Viewer, Path(id): Path<String>) -> Result<Json<GameView>> {
    Ok(Json(StoredGame::read(&ctx, &id).await?.into()))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CreateGameRequest {
    #[schema(value_type = String, min_length = 1, max_length = 50)]
    home_team: DisplayName,
    #[schema(value_type = String, min_length = 1, max_length = 50)]
    away_team: DisplayName,
    start_time: InputTime,
    /// Give one to make the request safe to repeat. With ESPN's id, the feed updates the game.
    game_id: Option<ChosenId>,
}

/// Adds a game to the schedule.
#[utoipa::path(post, path = "/api/admin/games", tag = "Operator", request_body = CreateGameRequest,
    responses((status = 200, description = "The game", body = GameView),
        (status = 409, description = "`ALREADY_EXISTS`: another game has this id")))]
pub async fn create_game(
    ctx: Context,
    _: Operator,
    Body(request): Body<CreateGameRequest>,
) -> Result<Json<GameView>> {
    let id = request.game_id.map_or_else(|| ctx.new_id(), |chosen| chosen.0);
    let (home, away) = (String::from(request.home_team), String::from(request.away_team));
    let start = request.start_time.0;
    let game = ctx.create(&StoredGame::new(&id, &home, &away, start, ctx.now())).await?;
    let same_start = [game.first_start, game.game.start()].contains(&start);
    if !same_start || game.home_team != home || game.away_team != away {
        return Err(Code::ALREADY_EXISTS
            .because("`gameId` belongs to a game with other teams or another start time."));
    }
    Ok(Json(game.into()))
}

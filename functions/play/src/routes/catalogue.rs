//! Which games there are.

use axum::{Json, extract::State};
use parlor_platform::{Context, Error, Result};
use parlor_rules::play::{Schemas, engine::Setup};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::path::GamePath;
use crate::{
    hosted::{Catalogue, HostedGame},
    views::PlayClock,
};

#[derive(Serialize, ToSchema)]
pub(super) struct PlayGames {
    items: Vec<PlayGame>,
}

/// A game, with what it allows under its default settings.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct PlayGame {
    game: &'static str,
    name: &'static str,
    min_seats: usize,
    max_seats: usize,
    /// By seat, at `maxSeats`, in a game with teams.
    #[schema(required)]
    teams: Option<Vec<usize>>,
    /// Whether it has a ranked queue.
    ranked: bool,
    /// The sizes of match that can be searched for, from the smallest.
    ranked_seats: Vec<usize>,
    clock: PlayClock,
}

#[derive(Serialize, ToSchema)]
pub(super) struct PlayGameDetails {
    #[serde(flatten)]
    listing: PlayGame,
    /// Its default settings.
    settings: Value,
    /// Null unless the game gives them.
    #[schema(required)]
    schemas: Option<PlaySchemas>,
}

/// JSON Schemas, of draft 2020-12.
#[derive(Serialize, ToSchema)]
pub(super) struct PlaySchemas {
    settings: Value,
    action: Value,
    view: Value,
}

impl PlayGame {
    fn new(hosted: &HostedGame, setup: &Setup) -> Self {
        let terms = &setup.terms;
        Self {
            game: hosted.rules.id,
            name: hosted.rules.name,
            min_seats: *terms.seats.start(),
            max_seats: *terms.seats.end(),
            teams: Some(setup.teams(*terms.seats.end())).filter(|teams| !teams.is_empty()),
            ranked: terms.is_ranked(),
            ranked_seats: terms.ranked_seats().collect(),
            clock: terms.clock.into(),
        }
    }
}

/// The games that take new play.
#[utoipa::path(get, path = "/api/play", tag = "Play", security(()),
    responses((status = 200, description = "The games", body = PlayGames)))]
pub(super) async fn list_play_games(
    State(games): State<Catalogue>,
    ctx: Context,
) -> Json<PlayGames> {
    let listed = |hosted: &HostedGame| {
        let game = hosted.rules.id;
        let setup = hosted
            .setup(None)
            .inspect_err(|error| tracing::error!(%error, game, "a game has no terms"));
        Some(PlayGame::new(hosted, &setup.ok()?))
    };
    let items = games.0.iter().filter(|game| game.switch().is_on(&ctx)).filter_map(listed);
    Json(PlayGames { items: items.collect() })
}

/// One game, with the shapes of its settings, actions and view.
#[utoipa::path(get, path = "/api/play/{game}", tag = "Play", security(()), params(("game" = String, Path)),
    responses((status = 200, description = "The game", body = PlayGameDetails)))]
pub(super) async fn get_play_game(GamePath(game): GamePath) -> Result<Json<PlayGameDetails>> {
    let setup = game.setup(None)?;
    let schemas = (game.rules.schemas)();
    Ok(Json(PlayGameDetails {
        listing: PlayGame::new(game, &setup),
        settings: serde_json::from_str(setup.settings()).map_err(Error::internal)?,
        schemas: schemas.map(|Schemas { settings, action, view }| PlaySchemas {
            settings,
            action,
            view,
        }),
    }))
}

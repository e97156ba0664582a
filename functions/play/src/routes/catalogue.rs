//! Which games there are.

use axum::{Json, extract::State};
use parlor_platform::Context;
use serde::Serialize;
use utoipa::ToSchema;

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
    /// Whether it has a ranked queue.
    ranked: bool,
    clock: PlayClock,
}

/// The games that take new play.
#[utoipa::path(get, path = "/api/play", tag = "Play", security(()),
    responses((status = 200, description = "The games", body = PlayGames)))]
pub(super) async fn list_play_games(
    State(games): State<Catalogue>,
    ctx: Context,
) -> Json<PlayGames> {
    let listed = |hosted: &HostedGame| {
        let (game, name) = (hosted.rules.id, hosted.rules.name);
        let setup = hosted
            .setup(None)
            .inspect_err(|error| tracing::error!(%error, game, "a game has no terms"));
        let terms = setup.ok()?.terms;
        let (min_seats, max_seats) = (*terms.seats.start(), *terms.seats.end());
        Some(PlayGame {
            game,
            name,
            min_seats,
            max_seats,
            ranked: terms.is_ranked(),
            clock: terms.clock.into(),
        })
    };
    let items = games.0.iter().filter(|game| game.switch().is_on(&ctx)).filter_map(listed);
    Json(PlayGames { items: items.collect() })
}

//! Everything that is served without a token and is not a game: the browser app, invite pages,
//! app-link files, the OpenAPI document and the health check.

mod app_links;
mod openapi;
mod pages;

use std::sync::{Arc, LazyLock};

use axum::{Json, routing::get};
use parlor_platform::{Function, Handler, http::Routes};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::area::{Area, Areas, each};

pub(crate) const fn area<A: Areas>() -> Area {
    Area::EMPTY
        .functions(const { &[Function { name: "web", handler: Handler::Http(routes::<A>) }] })
}

fn routes<A: Areas>() -> Routes {
    let games = pages::AppGames {
        switches: each!(A, switch).flatten().collect(),
        pages: each!(A, pages).flatten().flatten().copied().collect(),
    };
    let document: openapi::Served = Arc::new(LazyLock::new(openapi::document_json::<A>));

    let mut pages = OpenApiRouter::new()
        .routes(routes!(pages::app))
        .routes(routes!(pages::play_invite_page))
        .route("/app/config.json", get(pages::config))
        .route("/app/{*file}", get(pages::file))
        .route("/{*address}", get(pages::any_other));
    if games.has("sudoku") {
        pages = pages.routes(routes!(pages::invite_page));
    }
    if games.has("squares") {
        pages = pages.routes(routes!(pages::pool_page));
    }
    OpenApiRouter::new()
        .routes(routes!(app_links::apple_app_site_association))
        .routes(routes!(app_links::android_asset_links))
        .routes(routes!(app_links::related_origins))
        .routes(routes!(openapi::openapi))
        .routes(routes!(health))
        .with_state(document)
        .merge(pages.with_state(games))
}

#[derive(Serialize, ToSchema)]
struct Health {
    status: &'static str,
    version: &'static str,
}

/// Answers as long as the API can reach a function.
#[utoipa::path(get, path = "/health", tag = "Pages", security(()), responses((status = 200, description = "Alive", body = Health)))]
async fn health() -> Json<Health> {
    Json(Health { status: "ok", version: env!("CARGO_PKG_VERSION") })
}

//! Everything that is served without a token and is not a game: the browser app, invite pages,
//! app-link files, the OpenAPI document and the health check.

mod app_links;
mod openapi;
mod pages;

use axum::{Json, routing::get};
use parlor_platform::{Function, Handler, http::Routes};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    area::{Area, Areas, each},
    areas::BuiltIn,
};

pub use crate::openapi::document;

/// Pages and public documents.
pub const WEB: Function = function::<BuiltIn>();

pub const fn area<A: Areas>() -> Area {
    Area::EMPTY.functions(const { &[function::<A>()] })
}

const fn function<A: Areas>() -> Function {
    let routes = || {
        web_routes(pages::AppGames {
            switches: each!(A, switch).flatten().collect(),
            pages: each!(A, pages).flatten().flatten().copied().collect(),
        })
    };
    Function { name: "web", handler: Handler::Http(routes) }
}

fn web_routes(games: pages::AppGames) -> Routes {
    OpenApiRouter::new()
        .routes(routes!(pages::app))
        .routes(routes!(pages::invite_page))
        .routes(routes!(pages::play_invite_page))
        .routes(routes!(pages::pool_page))
        .routes(routes!(app_links::apple_app_site_association))
        .routes(routes!(app_links::android_asset_links))
        .routes(routes!(openapi::openapi))
        .routes(routes!(health))
        .route("/app/config.json", get(pages::config))
        .route("/app/{*file}", get(pages::file))
        .route("/client/{*file}", get(pages::file))
        .with_state(games)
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

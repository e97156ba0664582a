//! The host's port: the HTTP API, the WebSocket API, and the host's own routes under `/_local`.

mod control;
mod cors;
mod http;
mod routes;
mod socket;

use std::{net::SocketAddr, sync::Arc};

use anyhow::Result;
use axum::{Router, routing::get};

use crate::{
    delivery::Deliveries,
    lambdas::Lambdas,
    services::{SOCKET_PATH, Services},
    template::Stack,
};

pub(crate) fn router(
    stack: Stack,
    services: &Arc<Services>,
    lambdas: &Lambdas,
    deliveries: &Arc<Deliveries>,
    address: SocketAddr,
) -> Result<Router> {
    let sockets = socket::SocketApi {
        services: services.clone(),
        lambda: lambdas.get(&stack.socket_function)?.clone(),
    };
    let routes = routes::Routes::new(lambdas)?;
    let api =
        Arc::new(http::HttpApi { services: services.clone(), routes, cors: stack.cors, address });
    Ok(Router::new()
        .route(SOCKET_PATH, get(socket::connect).with_state(sockets))
        .merge(control::router(services, deliveries))
        .fallback(async move |request| api.serve(request).await))
}

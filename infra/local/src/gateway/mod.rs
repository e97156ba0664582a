//! The host's port: the HTTP API, the WebSocket API, and the host's own routes under `/_local`.

mod control;
mod cors;
mod http;
mod open_sockets;
mod socket;

use std::{net::SocketAddr, sync::Arc};

use anyhow::Result;
use axum::{Router, routing::get};
pub use open_sockets::OpenSockets;

use crate::{
    delivery::Deliveries,
    host::{Lambdas, Services},
    template::Stack,
};

/// Where sockets connect.
pub const SOCKET_PATH: &str = "/_local/socket";

pub fn router(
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
    let api = Arc::new(http::HttpApi::new(services, lambdas, stack.cors, address)?);
    Ok(Router::new()
        .route(SOCKET_PATH, get(socket::connect).with_state(sockets))
        .merge(control::router(services, deliveries))
        .fallback(async move |request| api.serve(request).await))
}

//! Live updates over WebSocket. A push is a shortcut: whatever it carries can also be read.

mod connection;
mod push;
mod sockets;
mod ticket;

use parlor_platform::{Function, Handler, http::Routes};
pub use push::{Push, push};
pub use sockets::forget;
use utoipa_axum::routes;

/// Connect, ping and disconnect.
pub const REALTIME: Function = Function {
    name: "realtime",
    handler: Handler::Socket(|ctx, event| Box::pin(connection::handle(ctx, event))),
};

/// The route that the players function serves for sockets.
pub fn routes() -> Routes {
    Routes::new().routes(routes!(ticket::realtime_ticket))
}

/// The WebSocket address that clients connect to. The local host gives only a path, since it
/// serves sockets wherever it is reached.
pub fn socket_url(ctx: &parlor_platform::Context) -> parlor_platform::Result<String> {
    let url = ctx.required_setting("SOCKET_URL")?;
    Ok(if url.starts_with('/') {
        format!("{}{url}", ctx.origin().replacen("http", "ws", 1))
    } else {
        url.to_owned()
    })
}

//! Live updates over WebSocket. A push is a shortcut: whatever it carries can also be read.

mod connection;
mod listener;
mod push;
mod sockets;
mod ticket;
mod viewers;

use parlor_platform::{Function, Handler, http::Routes, store::Kind};
use utoipa_axum::routes;

use crate::area::{Area, PersonalData};

pub(crate) use connection::SocketRequest;
pub(crate) use listener::Listener;
pub use push::{Push, push};
pub(crate) use sockets::close_sockets;
pub(crate) use ticket::socket_url;
pub use viewers::{tell_viewers, watch};

const KINDS: &[Kind] =
    &[Kind::of::<sockets::Sockets>(), Kind::of::<sockets::Owner>(), Kind::of::<viewers::Viewer>()];

/// Sockets, as a service.
pub const AREA: Area =
    Area::storing(KINDS, PersonalData::new(&[], |ctx, uid| Box::pin(sockets::forget(ctx, uid))))
        .functions(&[REALTIME])
        .socket_messages::<connection::SocketReply>();

/// Connect, ping and disconnect.
const REALTIME: Function = Function {
    name: "realtime",
    handler: Handler::Socket(|ctx, event| Box::pin(connection::handle(ctx, event))),
};

/// The route that the players function serves for sockets.
pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(ticket::realtime_ticket))
}

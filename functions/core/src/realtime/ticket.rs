use axum::Json;
use chrono::TimeDelta;
use parlor_platform::{
    Context, Result,
    tokens::{Audience, Claims},
};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use crate::players::{ExistingCaller, SessionId};

const TICKET_LIFE: TimeDelta = TimeDelta::minutes(1);

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct SocketTicket {
    /// A WebSocket address that is good for a minute.
    pub(super) url: String,
    /// Send this as `X-Socket-Id` with a move, and this socket is spared the push of what the answer holds.
    socket_id: String,
}

impl SocketTicket {
    pub(super) async fn new(ctx: &Context, uid: &PlayerId, session: &SessionId) -> Result<Self> {
        let claims = Claims::new(uid.as_str(), Audience::Socket, ctx.wall_time() + TICKET_LIFE);
        let ticket = ctx.sign_claims(&claims.of_session(&session.0)).await?;
        let socket_id = ctx.new_id();
        let url = format!("{}?id={socket_id}&ticket={ticket}", socket_url(ctx)?);
        Ok(Self { url, socket_id })
    }
}

/// An address at which to open a socket, so that no long-lived token lands in a URL.
///
/// The socket gives `SocketMessage`s, and takes a `SocketRequest`.
#[utoipa::path(post, path = "/api/realtime/ticket", tag = "Realtime",
    responses((status = 200, description = "Where to connect", body = SocketTicket)))]
pub(super) async fn realtime_ticket(
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
) -> Result<Json<SocketTicket>> {
    SocketTicket::new(&ctx, &caller.uid, &caller.session).await.map(Json)
}

/// The WebSocket address that clients connect to. The local host gives only a path, since it
/// serves sockets wherever it is reached.
pub(crate) fn socket_url(ctx: &Context) -> Result<String> {
    let url = ctx.required_setting("SOCKET_URL")?;
    Ok(if url.starts_with('/') {
        format!("{}{url}", ctx.origin().replacen("http", "ws", 1))
    } else {
        url.to_owned()
    })
}

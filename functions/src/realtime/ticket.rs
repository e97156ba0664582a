use axum::Json;
use chrono::TimeDelta;
use parlor_platform::{Context, Result, tokens::Audience};
use serde::Serialize;
use utoipa::ToSchema;

use crate::players::Caller;

const TICKET_LIFE: TimeDelta = TimeDelta::minutes(1);

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SocketTicket {
    /// A WebSocket address that is good for a minute.
    url: String,
    /// Send this as `X-Socket-Id` with a move, and this socket is spared the push of what the answer holds.
    socket_id: String,
}

/// An address at which to open a socket, so that no long-lived token lands in a URL.
#[utoipa::path(post, path = "/api/realtime/ticket", tag = "Realtime",
    responses((status = 200, description = "Where to connect", body = SocketTicket)))]
pub async fn realtime_ticket(ctx: Context, caller: Caller) -> Result<Json<SocketTicket>> {
    let (ticket, _) = ctx.sign_token(caller.uid.as_str(), Audience::Socket, TICKET_LIFE).await?;
    let socket_id = ctx.new_id();
    let url = format!("{}?id={socket_id}&ticket={ticket}", super::socket_url(&ctx)?);
    Ok(Json(SocketTicket { url, socket_id }))
}

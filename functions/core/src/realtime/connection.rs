//! The life of one socket.

use aws_lambda_events::apigw::ApiGatewayWebsocketProxyRequest;
use parlor_platform::{Code, Context, Error, Result, input, tokens::Audience};
use parlor_rules::PlayerId;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::{
    listener::Listener,
    sockets::{self, Socket},
};
use crate::players::{self, Profile, SessionId};

const LONGEST_ID: usize = 32;
const UNKNOWN: &str = r#"The only message that a socket takes is {"action":"ping"}."#;

/// What a client sends on its socket.
#[derive(Deserialize, ToSchema)]
pub(crate) struct SocketRequest {
    #[schema(inline)]
    action: Action,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Action {
    Ping,
}

/// The answer to what a client sent.
#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum SocketReply {
    /// It was a ping.
    Pong,
    /// It was anything else.
    Error { message: &'static str },
}

pub(super) async fn handle(ctx: Context, event: ApiGatewayWebsocketProxyRequest) -> Result<()> {
    let socket_id = event
        .request_context
        .connection_id
        .ok_or_else(|| Error::internal("the event names no socket"))?;
    match event.request_context.event_type.as_deref() {
        Some("CONNECT") => {
            let claims = ctx
                .verify_token(event.query_string_parameters.first("ticket").unwrap_or_default())
                .await?;
            if claims.aud != Audience::Socket {
                return Err(Code::UNAUTHENTICATED.because("A socket opens only with a ticket."));
            }
            let client_id = event
                .query_string_parameters
                .first("id")
                .filter(|id| id.len() <= LONGEST_ID)
                .map(str::to_owned);
            let socket = Socket { id: socket_id.clone(), client_id, opened_at: ctx.wall_time() };
            let uid = PlayerId::new(claims.sub);
            let session = SessionId::claimed(&uid, claims.sid);
            sockets::opened(&ctx, &uid, &session, socket).await?;
            // A ticket outlives a deletion or a sign-out by up to a minute. One that begins after this
            // look finds the socket itself.
            let admitted = admit(&ctx, &uid, &session).await;
            if admitted.is_err() {
                sockets::closed(&ctx, &socket_id).await?;
            }
            admitted
        }
        Some("DISCONNECT") => sockets::closed(&ctx, &socket_id).await,
        _ => {
            let message = input::json(event.body.unwrap_or_default().as_bytes())
                .and_then(|json| input::read(&json));
            let answer = match message {
                Ok(SocketRequest { action: Action::Ping }) => SocketReply::Pong,
                Err(_) => SocketReply::Error { message: UNKNOWN },
            };
            // What a handler returns does not reach the client.
            ctx.post_to_socket(&socket_id, &json!(answer).to_string()).await;
            Ok(())
        }
    }
}

async fn admit(ctx: &Context, uid: &PlayerId, session: &SessionId) -> Result<()> {
    if Listener::owns(uid) {
        return Ok(());
    }
    let profile = ctx.get::<Profile>(Profile::key_of(uid)).await?.ok_or_else(players::gone)?;
    players::require_signed_in(ctx, &profile, session).await
}

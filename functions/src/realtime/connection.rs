//! The life of one socket.

use aws_lambda_events::apigw::ApiGatewayWebsocketProxyRequest;
use parlor_platform::{Code, Context, Error, Result, input, tokens::Audience};
use parlor_rules::PlayerId;
use serde::Deserialize;

use super::sockets::{self, Socket};

const LONGEST_ID: usize = 32;
const PONG: &str = r#"{"type":"pong"}"#;
const UNKNOWN: &str = r#"{"type":"error","message":"The only message that a socket takes is {\"action\":\"ping\"}."}"#;

#[derive(Deserialize)]
struct Message {
    action: Action,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Ping,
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
            let socket = Socket { id: socket_id, client_id, opened_at: ctx.wall_time() };
            sockets::opened(&ctx, &PlayerId::new(claims.sub), socket).await
        }
        Some("DISCONNECT") => sockets::closed(&ctx, &socket_id).await,
        _ => {
            let message = input::json(event.body.unwrap_or_default().as_bytes())
                .and_then(|json| input::read(&json));
            let answer = match message {
                Ok(Message { action: Action::Ping }) => PONG,
                Err(_) => UNKNOWN,
            };
            // What a handler returns does not reach the client.
            ctx.post_to_socket(&socket_id, answer).await;
            Ok(())
        }
    }
}

//! The WebSocket API, with API Gateway's limits.

use std::{collections::HashMap, sync::Arc, time::Duration};

use axum::{
    extract::{
        Query, State,
        ws::{Message, WebSocket, WebSocketUpgrade},
    },
    http::StatusCode,
    response::{IntoResponse, Response},
};
use rand::RngExt;
use serde_json::json;
use tokio::{sync::mpsc, time::timeout};

use crate::{lambdas::Lambda, services::Services};

const LARGEST_FRAME: usize = 32 * 1024;
const IDLE: Duration = Duration::from_mins(10);
const LONGEST_LIFE: Duration = Duration::from_hours(2);
const STUCK: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(super) struct SocketApi {
    pub services: Arc<Services>,
    pub lambda: Arc<Lambda>,
}

pub(super) async fn connect(
    State(api): State<SocketApi>,
    Query(query): Query<HashMap<String, String>>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let id = hex::encode(api.services.rng().random::<[u8; 12]>());
    let status = api.invoke(&id, "CONNECT", &query, None).await;
    if status != StatusCode::OK {
        return status.into_response();
    }
    let posted = api.services.sockets.open(&id);
    let upgrade =
        upgrade.max_message_size(LARGEST_FRAME).read_buffer_size(4096).write_buffer_size(0);
    upgrade.on_upgrade(async move |socket| {
        api.services.clone().spawn(async move {
            let _ = timeout(LONGEST_LIFE, api.carry(&id, socket, posted)).await;
            if api.services.sockets.lose(&id) {
                api.invoke(&id, "DISCONNECT", &HashMap::new(), None).await;
            }
        });
    })
}

impl SocketApi {
    /// Carries messages both ways until either side closes.
    async fn carry(
        &self,
        id: &str,
        mut socket: WebSocket,
        mut posted: mpsc::Receiver<String>,
    ) -> Option<()> {
        loop {
            tokio::select! {
                message = posted.recv() => timeout(STUCK, socket.send(Message::text(message?))).await.ok()?.ok()?,
                message = timeout(IDLE, socket.recv()) => {
                    if let Message::Text(text) = message.ok()??.ok()? {
                        self.invoke(id, "MESSAGE", &HashMap::new(), Some(text.as_str())).await;
                    }
                }
            }
        }
    }

    async fn invoke(
        &self,
        id: &str,
        event_type: &str,
        query: &HashMap<String, String>,
        body: Option<&str>,
    ) -> StatusCode {
        let event = json!({
            "requestContext": {"connectionId": id, "eventType": event_type, "identity": {}, "connectedAt": 0, "requestTimeEpoch": 0},
            "queryStringParameters": query,
            "body": body,
        });
        let Some(response) = self.lambda.handle_now(event).await else {
            return StatusCode::SERVICE_UNAVAILABLE;
        };
        let response =
            response.inspect_err(|error| tracing::warn!("a socket event failed: {error:#}"));
        let status =
            response.ok().and_then(|response| u16::try_from(response["statusCode"].as_u64()?).ok());
        status
            .and_then(|status| StatusCode::from_u16(status).ok())
            .unwrap_or(StatusCode::SERVICE_UNAVAILABLE)
    }
}

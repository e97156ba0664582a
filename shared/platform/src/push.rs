//! Posting to a WebSocket, and closing one.

use std::time::Duration;

use aws_smithy_http::label::{EncodingStrategy, fmt_string};
use aws_smithy_types::retry::RetryConfig;
use axum::http::{Method, Request, header};

use crate::{Context, Error, aws_call::Service};

/// A push is only a shortcut, so the request that causes it waits this long at most, and tries once.
const TIMEOUT: Duration = Duration::from_millis(500);
const TRIES_TO_CLOSE: u32 = 3;

/// What became of a push.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// The gateway took it.
    Sent,
    /// The socket is closed, or has not finished opening.
    Gone,
    /// It failed or took too long.
    Lost,
}

impl Context {
    /// Sends one message to one socket.
    pub async fn post_to_socket(&self, connection_id: &str, message: &str) -> Delivery {
        self.call_socket(Method::POST, connection_id, message).await
    }

    /// Has the gateway close one socket. Unlike a push, that is worth another try.
    pub async fn close_socket(&self, connection_id: &str) {
        for _ in 0..TRIES_TO_CLOSE {
            if self.call_socket(Method::DELETE, connection_id, "").await != Delivery::Lost {
                return;
            }
        }
    }

    async fn call_socket(&self, method: Method, connection_id: &str, message: &str) -> Delivery {
        let Some(endpoint) = self.setting("SOCKET_CALLBACK_URL") else { return Delivery::Lost };
        let gateway = self.shared.aws.to_builder().endpoint_url(endpoint);
        let gateway = gateway.retry_config(RetryConfig::disabled()).build();
        let connection_id = fmt_string(connection_id, EncodingStrategy::Default);
        let head = Request::builder()
            .method(method)
            .uri(format!("/@connections/{connection_id}"))
            .header(header::CONTENT_TYPE, "application/octet-stream");
        let post = Service("execute-api").send(&gateway, head, message.to_owned());
        match tokio::time::timeout(TIMEOUT, post).await {
            Ok(Ok(_)) => Delivery::Sent,
            Ok(Err(error))
                if error.raw_response().is_some_and(|reply| reply.status().as_u16() == 410) =>
            {
                Delivery::Gone
            }
            Ok(Err(error)) => {
                tracing::warn!(error = %Error::from(error), "a push failed");
                Delivery::Lost
            }
            Err(_) => {
                tracing::warn!(limit = ?TIMEOUT, "a push timed out");
                Delivery::Lost
            }
        }
    }
}

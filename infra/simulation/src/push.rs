//! Listening for pushes.

use std::time::Duration;

use anyhow::Result;
use parlor_tools::client::Socket;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tokio::time::timeout;

use super::{api::Player, report::Checked};

/// A push may be lost, and a socket cut. Not this many in a row.
pub(crate) const TRIES: usize = 8;
const PATIENCE: Duration = Duration::from_secs(4);

#[derive(Deserialize)]
struct Ticket {
    url: String,
}

/// A socket that has answered a ping, or why there is none.
pub(crate) struct Listener(Result<Socket>);

impl Listener {
    pub(crate) async fn open(player: &Player) -> Checked<Self> {
        let Ticket { url } = player.post("/api/realtime/ticket", json!({})).await?;
        Ok(Self::at(&url).await)
    }

    pub(crate) async fn at(url: &str) -> Self {
        Self(with_timeout(greet(url)).await)
    }

    /// The match in the first message of this `type` that `is_awaited`. It then closes the socket.
    pub(crate) async fn hear<T: DeserializeOwned>(
        self,
        kind: &str,
        is_awaited: impl Fn(&Value) -> bool,
    ) -> Result<T> {
        let mut socket = self.0?;
        let heard = with_timeout(async {
            loop {
                let view = socket.wait_for(kind).await?["match"].take();
                if is_awaited(&view) {
                    return Ok(view);
                }
            }
        });
        let view = heard.await?;
        drop(timeout(PATIENCE / 4, socket.close()).await);
        Ok(serde_json::from_value(view)?)
    }

    /// The messages of this `type` that it has had, or gets before the first pause. A socket that was
    /// cut has had fewer than were sent.
    pub(crate) async fn all(self, kind: &str) -> Vec<Value> {
        let Ok(mut socket) = self.0 else { return Vec::new() };
        let mut messages = Vec::new();
        while let Ok(Ok(message)) = timeout(PATIENCE / 8, socket.wait_for(kind)).await {
            messages.push(message);
        }
        drop(timeout(PATIENCE / 4, socket.close()).await);
        messages
    }

    pub(crate) async fn count(self, kind: &str) -> usize {
        self.all(kind).await.len()
    }
}

async fn with_timeout<T>(step: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(PATIENCE, step).await?
}

async fn greet(url: &str) -> Result<Socket> {
    let mut socket = Socket::connect(url).await?;
    socket.send(r#"{"action": "ping"}"#).await?;
    socket.wait_for("pong").await?;
    Ok(socket)
}

use std::time::Duration;

use anyhow::{Context, Result};
use futures::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::net::TcpStream;
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config, tungstenite::Message,
};

const PATIENCE: Duration = Duration::from_secs(30);

/// An open WebSocket.
pub struct Socket {
    /// What to send as `X-Socket-Id`, if its ticket is known.
    pub id: String,
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
}

impl Socket {
    /// Opens a socket at a ticket's address.
    pub async fn connect(url: &str) -> Result<Self> {
        Ok(Self { id: String::new(), stream: connect_async_with_config(url, None, true).await?.0 })
    }

    /// Sends a text message.
    pub async fn send(&mut self, text: &str) -> Result<()> {
        Ok(self.stream.send(Message::text(text)).await?)
    }

    /// The next message, however long it takes.
    pub async fn receive(&mut self) -> Result<Value> {
        loop {
            if let Message::Text(text) = self.stream.next().await.context("the socket closed")?? {
                return Ok(serde_json::from_str(&text)?);
            }
        }
    }

    /// The next message of this `type`, passing over others.
    pub async fn wait_for(&mut self, kind: &str) -> Result<Value> {
        let find = async {
            loop {
                let message = self.receive().await?;
                if message["type"] == kind {
                    return Ok(message);
                }
            }
        };
        tokio::time::timeout(PATIENCE, find)
            .await
            .with_context(|| format!("no {kind} was pushed"))?
    }

    /// Closes the socket, and waits for the server to close its side.
    pub async fn close(mut self) {
        if self.stream.close(None).await.is_ok() {
            while self.stream.next().await.is_some() {}
        }
    }
}

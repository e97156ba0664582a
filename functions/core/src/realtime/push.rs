//! Sending a message to every socket of a player.

use std::{sync::LazyLock, time::Duration};

use chrono::TimeDelta;
use futures::future::join_all;
use parlor_platform::{Context, Result, push::Delivery};
use parlor_rules::PlayerId;
use serde::Serialize;

use super::sockets::{self, Socket, Sockets};

/// The most that finding, posting and pruning may add to a request.
const TIMEOUT: Duration = Duration::from_millis(900);
/// A socket that is still opening answers as a closed one does.
const OPENING: TimeDelta = TimeDelta::seconds(10);

/// The most that the gateway takes.
const LARGEST_MESSAGE: usize = 128 * 1024;

/// A message for one player.
pub struct Push {
    /// Whose it is.
    pub to: PlayerId,
    /// Serialised for the first socket that needs it. Often a player has none.
    message: LazyLock<String, Box<dyn FnOnce() -> String + Send>>,
}

impl Push {
    /// `message` is that player's own view, with its `type`.
    pub fn new(to: &PlayerId, message: impl Serialize + Send + 'static) -> Self {
        Self { to: to.clone(), message: LazyLock::new(Box::new(move || text(&message))) }
    }

    /// The same, with an `announcement` to send in its place if no socket would take it.
    pub fn or_if_too_large<T>(to: &PlayerId, message: T, announcement: T) -> Self
    where
        T: Serialize + Send + 'static,
    {
        let render = move || match text(&message) {
            whole if whole.len() <= LARGEST_MESSAGE => whole,
            _ => text(&announcement),
        };
        Self { to: to.clone(), message: LazyLock::new(Box::new(render)) }
    }
}

fn text(message: &impl Serialize) -> String {
    serde_json::to_string(message).unwrap_or_default()
}

/// Sends the messages after one read for everybody's sockets. It never fails: a client that
/// misses a push reads again.
pub async fn push(ctx: &Context, pushes: Vec<Push>) {
    match tokio::time::timeout(TIMEOUT, deliver(ctx, &pushes)).await {
        Ok(Ok(())) => {}
        Ok(Err(error)) => tracing::warn!(%error, "pushes were not sent"),
        Err(_) => tracing::warn!(limit = ?TIMEOUT, "a push timed out"),
    }
}

async fn deliver(ctx: &Context, pushes: &[Push]) -> Result<()> {
    // Consistent, because a client reads once its socket is open, and relies on pushes from then on.
    let players: Vec<Sockets> = ctx
        .get_many(pushes.iter().map(|push| Sockets::key_of(&push.to)).collect::<Vec<_>>())
        .await?;
    let mut posts = Vec::new();
    for push in pushes {
        let sockets =
            players.iter().filter(|player| player.uid == push.to).flat_map(|player| &player.open);
        let is_calling = |socket: &Socket| {
            socket.client_id.as_deref().is_some_and(|id| ctx.calling_socket() == Some(id))
        };
        posts.extend(
            sockets.filter(|socket| !is_calling(socket)).map(|socket| post(ctx, push, socket)),
        );
    }
    join_all(posts).await.into_iter().collect()
}

async fn post(ctx: &Context, push: &Push, socket: &Socket) -> Result<()> {
    let delivery = ctx.post_to_socket(&socket.id, &push.message).await;
    if delivery == Delivery::Gone && ctx.wall_time() - socket.opened_at > OPENING {
        ctx.commit(async |tx| sockets::keep(&tx, &push.to, |other| other.id != socket.id).await)
            .await?;
    }
    Ok(())
}

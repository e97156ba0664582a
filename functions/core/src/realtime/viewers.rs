//! Telling whoever is looking at something that it has changed.
//!
//! A socket is told once, and then no more until its client has looked again. So the pushes that a
//! viewer costs follow how often they look, however many changes there are, and one who has left
//! costs one at most.

use futures::{StreamExt, TryStreamExt, future::try_join_all, stream};
use parlor_platform::{
    Context, Error, Result,
    store::{Key, Record, Table},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::sockets::{LONGEST_LIFE, Socket, Sockets};
use crate::tables;

/// The most sockets that one change is pushed to. The others learn of it when they next poll.
const MOST_TOLD: usize = 2000;
const AT_ONCE: usize = 25;

/// A socket that waits for the next change of a topic. It names no player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Viewer {
    topic: String,
    socket_id: String,
    /// In wall time.
    closed_by: Time,
}

impl Viewer {
    fn new(topic: &str, socket: &Socket) -> Self {
        Self {
            topic: topic.to_owned(),
            socket_id: socket.id.clone(),
            closed_by: socket.opened_at + LONGEST_LIFE,
        }
    }

    fn partition(topic: &str) -> String {
        format!("viewers#{topic}")
    }

    /// Sorting by this passes over the closed sockets that the table has yet to discard.
    fn slot(time: Time) -> String {
        format!("{:013}", time.timestamp_millis())
    }
}

impl Record for Viewer {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "viewer";

    fn key(&self) -> Key {
        let place = format!("{}#{}", Self::slot(self.closed_by), self.socket_id);
        Key::new(Self::partition(&self.topic), place)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.closed_by)
    }
}

/// Has the next change of each topic pushed to the calling socket, or if the request names none, to
/// all of the player's. Read the topics afterwards, and no change can fall between the two.
pub async fn watch(ctx: &Context, uid: &PlayerId, topics: &[String]) -> Result<()> {
    let sockets = ctx.get::<Sockets>(Sockets::key_of(uid)).await?;
    let is_meant = |socket: &&Socket| {
        ctx.calling_socket().is_none_or(|id| socket.client_id.as_deref() == Some(id))
    };
    let viewers: Vec<_> = (sockets.iter().flat_map(|sockets| &sockets.open).filter(is_meant))
        .flat_map(|socket| topics.iter().map(|topic| Viewer::new(topic, socket)))
        .collect();
    let waiting =
        ctx.get_many::<Viewer>(viewers.iter().map(Record::key).collect::<Vec<_>>()).await?;
    let new = viewers.iter().filter(|viewer| !waiting.contains(viewer));
    try_join_all(new.map(|viewer| ctx.create(viewer)).collect::<Vec<_>>()).await.map(drop)
}

/// Sends `message` to each socket that waits for a change of `topic`.
pub async fn tell_viewers(
    ctx: &Context,
    topic: &str,
    message: impl Serialize + Send,
) -> Result<()> {
    let message = serde_json::to_string(&message).map_err(Error::internal)?;
    let waiting = ctx.query::<Viewer>(Viewer::partition(topic));
    let waiting = waiting.between(Viewer::slot(ctx.wall_time()), "~").reversed();
    let viewers = waiting.first(MOST_TOLD).await?;
    let tellings: Vec<_> = viewers.iter().map(|viewer| tell(ctx, viewer, &message)).collect();
    stream::iter(tellings).buffer_unordered(AT_ONCE).try_collect().await
}

/// Of several changes at once, the one that takes the viewer off the list tells them.
async fn tell(ctx: &Context, viewer: &Viewer, message: &str) -> Result<()> {
    ctx.commit(async |tx| {
        let waiting = tx.load::<Viewer>(viewer.key()).await?;
        let (ctx, id, message) = (ctx.clone(), viewer.socket_id.clone(), message.to_owned());
        tx.after_change(waiting.is_some(), async move {
            ctx.post_to_socket(&id, &message).await;
        });
        waiting.map_or(Ok(()), |waiting| tx.delete(&waiting))
    })
    .await
}

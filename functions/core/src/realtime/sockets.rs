//! Which sockets a player has open. They are one item, so that a push finds them in one read.

use chrono::TimeDelta;
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use crate::tables;

/// API Gateway closes every socket after this long, and may not say so.
pub(super) const LONGEST_LIFE: TimeDelta = TimeDelta::hours(2);
/// Bounds what one move can cost. The oldest socket makes way.
const MOST_SOCKETS: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sockets {
    pub uid: PlayerId,
    pub open: Vec<Socket>,
}

/// Times here are wall time: a test clock does not close sockets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Socket {
    /// The gateway's id for it.
    pub id: String,
    /// Its client's id for it.
    pub client_id: Option<String>,
    pub opened_at: Time,
}

/// Leads from a socket back to its player, since a disconnect carries only the socket's id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Owner {
    socket: Socket,
    uid: PlayerId,
}

impl Sockets {
    pub(super) fn key_of(uid: &PlayerId) -> Key {
        Key::new(format!("sockets#{uid}"), "sockets")
    }
}

impl Record for Sockets {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "sockets";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn discard_at(&self) -> Option<Time> {
        self.open.last().map(|socket| socket.opened_at + LONGEST_LIFE)
    }
}

impl Owner {
    fn key_of(socket_id: &str) -> Key {
        Key::new(format!("socket#{socket_id}"), "owner")
    }
}

impl Record for Owner {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "socketOwner";

    fn key(&self) -> Key {
        Self::key_of(&self.socket.id)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.socket.opened_at + LONGEST_LIFE)
    }
}

pub(super) async fn opened(ctx: &Context, uid: &PlayerId, socket: Socket) -> Result<()> {
    // The owner is written first and by itself, at half the price of a transaction. Left over, it does no harm.
    ctx.create(&Owner { socket: socket.clone(), uid: uid.clone() }).await?;
    ctx.commit(async |tx| {
        let mut open = tx
            .load::<Sockets>(Sockets::key_of(uid))
            .await?
            .map(|sockets| sockets.open)
            .unwrap_or_default();
        open.retain(|other| {
            other.id != socket.id && socket.opened_at - other.opened_at < LONGEST_LIFE
        });
        open.push(socket.clone());
        open.drain(..open.len().saturating_sub(MOST_SOCKETS));
        tx.put(&Sockets { uid: uid.clone(), open })
    })
    .await
}

/// Removes this socket and no other, so a disconnect that comes late cannot harm a newer one.
/// The owner item is left to its TTL, which is free.
pub(super) async fn closed(ctx: &Context, socket_id: &str) -> Result<()> {
    match ctx.get::<Owner>(Owner::key_of(socket_id)).await? {
        Some(owner) => {
            ctx.commit(async |tx| keep(&tx, &owner.uid, |socket| socket.id != socket_id).await)
                .await
        }
        None => Ok(()),
    }
}

pub(super) async fn keep(tx: &Tx, uid: &PlayerId, wanted: impl Fn(&Socket) -> bool) -> Result<()> {
    let Some(mut sockets) = tx.load::<Sockets>(Sockets::key_of(uid)).await? else {
        return Ok(());
    };
    sockets.open.retain(wanted);
    if sockets.open.is_empty() { tx.delete(&sockets) } else { tx.put(&sockets) }
}

/// Stops all pushes to a player.
pub(super) async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.commit(async |tx| keep(&tx, uid, |_| false).await).await
}

//! Which sockets a player has open. They are one item, so that a push finds them in one read.

use chrono::TimeDelta;
use futures::future::join_all;
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use crate::{players::SessionId, tables};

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
    /// It is here and not in the list, which every move reads.
    session: Option<SessionId>,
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

pub(super) async fn opened(
    ctx: &Context,
    uid: &PlayerId,
    session: &SessionId,
    socket: Socket,
) -> Result<()> {
    // The owner is written first and by itself, at half the price of a transaction. Left over, it does no harm.
    let session = Some(session.clone());
    ctx.create(&Owner { socket: socket.clone(), uid: uid.clone(), session }).await?;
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

/// Closes the sockets of the sessions that end. They leave the list in the commit, so one that the
/// gateway is never told to close hears no more either.
pub(crate) async fn close_sockets(
    tx: &Tx,
    uid: &PlayerId,
    ends: impl Fn(&SessionId) -> bool,
) -> Result<()> {
    let Some(sockets) = tx.load::<Sockets>(Sockets::key_of(uid)).await? else { return Ok(()) };
    let keys: Vec<_> = sockets.open.iter().map(|socket| Owner::key_of(&socket.id)).collect();
    let mut owners: Vec<Owner> = tx.ctx().get_many(keys).await?;
    owners.retain(|owner| ends(owner.session.as_ref().unwrap_or(&SessionId::first(uid))));
    if owners.is_empty() {
        return Ok(());
    }
    keep(tx, uid, |socket| owners.iter().all(|owner| owner.socket.id != socket.id)).await?;
    let ctx = tx.ctx().clone();
    tx.after_commit(async move {
        let closings: Vec<_> = owners.iter().map(|it| ctx.close_socket(&it.socket.id)).collect();
        join_all(closings).await;
    });
    Ok(())
}

/// Stops all pushes to a player.
pub(super) async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.commit(async |tx| keep(&tx, uid, |_| false).await).await
}

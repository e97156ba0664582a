//! A socket that belongs to no player, on which `parlor check` hears from the functions.

use parlor_platform::{Context, Result};
use parlor_rules::PlayerId;

use super::{sockets::Sockets, ticket::SocketTicket};
use crate::players::SessionId;

/// No player's uid holds a `#`.
const PREFIX: &str = "check#";

/// The socket of one check.
pub(crate) struct Listener(PlayerId);

impl Listener {
    pub(crate) fn of(check_id: &str) -> Self {
        Self(PlayerId::new(format!("{PREFIX}{check_id}")))
    }

    pub(super) fn owns(uid: &PlayerId) -> bool {
        uid.as_str().starts_with(PREFIX)
    }

    /// Where to open it, for a minute.
    pub(crate) async fn url(&self, ctx: &Context) -> Result<String> {
        Ok(SocketTicket::new(ctx, &self.0, &SessionId::first(&self.0)).await?.url)
    }

    /// The gateway's id for it, if it is open.
    pub(crate) async fn socket(&self, ctx: &Context) -> Result<Option<String>> {
        let sockets = ctx.get::<Sockets>(Sockets::key_of(&self.0)).await?;
        Ok(sockets.and_then(|mut sockets| sockets.open.pop()).map(|socket| socket.id))
    }
}

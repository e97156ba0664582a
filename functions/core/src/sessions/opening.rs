//! Opening a further session of a player.

use parlor_platform::{Context, Result, store::Tx};
use parlor_rules::PlayerId;

use super::sign_out::{Ending, sign_out};
use crate::players::{self, Credentials, Profile, Secret, Session, SessionId, Sessions, Way};

/// The one that was used longest ago makes way. Refusing would lock out someone whose browser has
/// forgotten them twenty times.
const MOST_SESSIONS: usize = 20;

/// A session that a commit is to open. It is made first, so that a later attempt can recognise it.
pub(super) struct NewSession {
    id: SessionId,
    refresh_token: Secret,
    label: String,
}

impl NewSession {
    pub(super) fn new(ctx: &Context, uid: &PlayerId, label: String) -> Self {
        Self { id: SessionId(ctx.new_id()), refresh_token: Secret::new(ctx, uid), label }
    }

    pub(super) fn is_in(&self, sessions: &Sessions) -> bool {
        sessions.has(&self.id)
    }

    /// Stages it, and has the player told. `means` is how the device has shown who it is.
    pub(super) async fn open(&self, tx: &Tx, profile: &Profile, means: &str) -> Result<()> {
        let open = Sessions::load(tx, profile).await?.open;
        let idlest = open.iter().min_by_key(|session| session.last_used_at);
        if let Some(idlest) = idlest.filter(|_| open.len() >= MOST_SESSIONS) {
            sign_out(tx, profile.clone(), Ending::One(&idlest.id)).await?;
        }
        let mut sessions = Sessions::load(tx, profile).await?;
        let session = Session::new(self.id.clone(), &self.refresh_token, &self.label, tx.now());
        sessions.open.push(session);
        tx.put(&sessions)?;
        players::announce_way_in(tx, &profile.uid, Way::Device, &self.label, means).await
    }

    pub(super) async fn credentials(self, ctx: &Context) -> Result<Credentials> {
        Credentials::issue(ctx, self.refresh_token, self.id, None).await
    }
}

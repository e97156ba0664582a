//! Where each player stands. One item a player is what keeps them to one couple and one invite.

use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use crate::{invite::InviteCode, memory::codes, tables};

/// A player who is in a couple, or has invited someone into one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    uid: PlayerId,
    pub standing: Standing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Standing {
    Inviting {
        code: InviteCode,
        expires_at: Time,
    },
    Coupled {
        couple_id: String,
        /// The code that this player joined with, by which a repeated join is recognised.
        joined_with: Option<InviteCode>,
    },
}

/// Leads from a code to its host. It exists only while the host's [`Standing`] names the code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Invite {
    pub code: InviteCode,
    pub host: PlayerId,
    pub expires_at: Time,
}

impl Member {
    pub fn key_of(uid: &PlayerId) -> Key {
        Key::new(format!("member#{uid}"), "member")
    }

    pub async fn standing(tx: &Tx, uid: &PlayerId) -> Result<Option<Standing>> {
        Ok(tx.load::<Self>(Self::key_of(uid)).await?.map(|member| member.standing))
    }

    /// Gives a player a new standing, or none, and withdraws any invite that they had out.
    pub async fn set(tx: &Tx, uid: &PlayerId, standing: Option<Standing>) -> Result<()> {
        let old = tx.load::<Self>(Self::key_of(uid)).await?;
        if let Some(Self { standing: Standing::Inviting { code, .. }, .. }) = &old
            && let Some(invite) = tx.load::<Invite>(Invite::key_of(code)).await?
            // An expired code may have gone to someone else since.
            && invite.host == *uid
        {
            tx.delete(&invite)?;
        }
        match (standing, old) {
            (Some(standing), _) => tx.put(&Self { uid: uid.clone(), standing }),
            (None, Some(old)) => tx.delete(&old),
            (None, None) => Ok(()),
        }
    }
}

impl Standing {
    pub fn couple_id(&self) -> Option<&str> {
        match self {
            Self::Coupled { couple_id, .. } => Some(couple_id),
            Self::Inviting { .. } => None,
        }
    }
}

impl Invite {
    pub fn key_of(code: &InviteCode) -> Key {
        Key::new(format!("invite#{code}"), "invite")
    }
}

/// The id of the player's couple. Whoever acts on it loads the couple too, which may have parted.
pub async fn couple_id_of(ctx: &Context, uid: &PlayerId) -> Result<String> {
    let member = ctx.get::<Member>(Member::key_of(uid)).await?;
    let id = member.as_ref().and_then(|member| member.standing.couple_id());
    id.map(str::to_owned).ok_or_else(codes::no_couple)
}

impl Record for Member {
    const TABLE: Table = tables::MEMORY;
    const KIND: &'static str = "member";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn discard_at(&self) -> Option<Time> {
        match self.standing {
            Standing::Inviting { expires_at, .. } => Some(expires_at),
            Standing::Coupled { .. } => None,
        }
    }
}

impl Record for Invite {
    const TABLE: Table = tables::MEMORY;
    const KIND: &'static str = "coupleInvite";

    fn key(&self) -> Key {
        Self::key_of(&self.code)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.expires_at)
    }
}

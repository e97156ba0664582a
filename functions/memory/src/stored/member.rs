//! Whether a player is in a couple, or has an invite out.
//! One item a player is what keeps them to one couple and one invite.

use parlor_core::{invite::InviteCode, players};
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use crate::{errors, tables};

/// A player who is in a couple, or has invited someone into one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    uid: PlayerId,
    #[serde(rename = "standing")]
    pub membership: Membership,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Membership {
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

/// Leads from a code to its host. It exists only while the host's [`Membership`] names the code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Invite {
    pub code: InviteCode,
    pub host: PlayerId,
    pub expires_at: Time,
}

impl Member {
    pub(crate) fn key_of(uid: &PlayerId) -> Key {
        Key::new(format!("member#{uid}"), "member")
    }

    pub(crate) async fn couple_id(ctx: &Context, uid: &PlayerId) -> Result<Option<String>> {
        let member = ctx.get::<Self>(Self::key_of(uid)).await?;
        Ok(member.and_then(|member| member.membership.couple_id().map(str::to_owned)))
    }

    pub(crate) async fn membership(tx: &Tx, uid: &PlayerId) -> Result<Option<Membership>> {
        Ok(tx.load::<Self>(Self::key_of(uid)).await?.map(|member| member.membership))
    }

    /// Gives a player a new membership, or none, and withdraws any invite that they had out.
    pub(crate) async fn set(tx: &Tx, uid: &PlayerId, membership: Option<Membership>) -> Result<()> {
        let old = tx.load::<Self>(Self::key_of(uid)).await?;
        if let Some(Self { membership: Membership::Inviting { code, .. }, .. }) = &old
            && let Some(invite) = tx.load::<Invite>(Invite::key_of(code)).await?
            // An expired code may have gone to someone else since.
            && invite.host == *uid
        {
            tx.delete(&invite)?;
        }
        match (membership, old) {
            (Some(membership), _) => tx.put(&Self { uid: uid.clone(), membership }),
            (None, Some(old)) => tx.delete(&old),
            (None, None) => Ok(()),
        }
    }
}

impl Membership {
    pub(crate) fn couple_id(&self) -> Option<&str> {
        match self {
            Self::Coupled { couple_id, .. } => Some(couple_id),
            Self::Inviting { .. } => None,
        }
    }
}

impl Invite {
    pub(crate) fn key_of(code: &InviteCode) -> Key {
        Key::new(format!("invite#{code}"), "invite")
    }
}

/// The id of the player's couple. Whoever acts on it loads the couple too, which may have parted.
pub(crate) async fn couple_id_of(ctx: &Context, uid: &PlayerId) -> Result<String> {
    match Member::couple_id(ctx, uid).await? {
        Some(id) => Ok(id),
        None => Err(players::gone_or(ctx, uid, errors::no_couple()).await),
    }
}

impl Record for Member {
    const TABLE: Table = tables::MEMORY;
    const KIND: &'static str = "member";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn discard_at(&self) -> Option<Time> {
        match self.membership {
            Membership::Inviting { expires_at, .. } => Some(expires_at),
            Membership::Coupled { .. } => None,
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

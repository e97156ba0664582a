//! A player's sessions. They are one item, so that signing out is one write however many there are.

use chrono::TimeDelta;
use parlor_platform::{
    Code, Context, Error, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::{
    credentials::{Secret, TOKEN_LIFE},
    identity::{Identity, IdentityId},
    oidc::Person,
    profile::Profile,
};
use crate::{fingerprint::fingerprint, tables};

/// For a refresh that raced a sign-out, and for clocks that differ.
const SLACK: TimeDelta = TimeDelta::minutes(5);

/// One sign-in of a player: a [`Session`], or a sign-in at an outside issuer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct SessionId(pub String);

impl SessionId {
    /// The session that a guest began with. Whatever names no session belongs to this one.
    pub(crate) fn first(uid: &PlayerId) -> Self {
        Self(fingerprint(&format!("first session {uid}"))[..20].to_owned())
    }

    /// The session that a token of `uid` names in `sid`.
    pub(crate) fn claimed(uid: &PlayerId, sid: Option<String>) -> Self {
        sid.map_or_else(|| Self::first(uid), Self)
    }

    pub(super) fn of_outside(person: &Person) -> Self {
        Self(format!("{}@{}", IdentityId::of(person).0, person.signed_in_at))
    }

    /// The identity and the second of an outside sign-in.
    pub(super) fn outside(&self) -> Option<(IdentityId, i64)> {
        let (identity, second) = self.0.split_once('@')?;
        Some((IdentityId(identity.to_owned()), second.parse().ok()?))
    }
}

/// A refresh token, and the devices that hold it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Session {
    pub id: SessionId,
    /// Of the refresh token.
    pub hash: String,
    /// `None` for the refresh token of an earlier release, which any number of devices may hold.
    pub label: Option<String>,
    pub created_at: Time,
    pub last_used_at: Time,
}

impl Session {
    pub(crate) fn new(id: SessionId, refresh_token: &Secret, label: &str, now: Time) -> Self {
        let label = Some(label.to_owned());
        Self { id, hash: refresh_token.hash(), label, created_at: now, last_used_at: now }
    }
}

/// A device code that has not been used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct OpenCode {
    pub hash: String,
    /// It ends with this session.
    pub made_by: SessionId,
    pub expires_at: Time,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Sessions {
    uid: PlayerId,
    /// The profile's `created_at`. Release 0.2.0 leaves this item behind when it deletes a player,
    /// and it must not open a later account with the same uid.
    player_since: Time,
    pub open: Vec<Session>,
    /// Oldest first.
    pub codes: Vec<OpenCode>,
}

impl Sessions {
    pub(crate) fn key_of(uid: &PlayerId) -> Key {
        Key::new(Profile::key_of(uid).pk, "sessions")
    }

    /// The player's sessions, given what is stored. With nothing stored, a guest has their first one.
    pub(super) fn of(profile: &Profile, stored: Option<Self>) -> Self {
        let since = profile.created_at;
        stored.filter(|stored| stored.player_since == since).unwrap_or_else(|| {
            let first = profile.first_session_hash().map(|hash| Session {
                id: SessionId::first(&profile.uid),
                hash: hash.to_owned(),
                label: None,
                created_at: since,
                last_used_at: since,
            });
            let open = first.into_iter().collect();
            Self { uid: profile.uid.clone(), player_since: since, open, codes: Vec::new() }
        })
    }

    pub(crate) async fn load(tx: &Tx, profile: &Profile) -> Result<Self> {
        Ok(Self::of(profile, tx.load(Self::key_of(&profile.uid)).await?))
    }

    pub(crate) async fn read(ctx: &Context, profile: &Profile) -> Result<Self> {
        Ok(Self::of(profile, ctx.get(Self::key_of(&profile.uid)).await?))
    }

    pub(crate) fn has(&self, id: &SessionId) -> bool {
        self.open.iter().any(|session| session.id == *id)
    }
}

impl Record for Sessions {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "sessions";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }

    fn advance(&mut self, now: Time) {
        self.codes.retain(|code| now < code.expires_at);
    }
}

/// Refuses a session that has been signed out.
///
/// Every sign-out marks the profile. So a commit that guards the profile cannot land after one, and
/// a player pays for a second read only while a token from before the mark can still be valid.
pub(crate) async fn require_signed_in(
    ctx: &Context,
    profile: &Profile,
    id: &SessionId,
) -> Result<()> {
    let Some(marked_at) = profile.signed_out_at else { return Ok(()) };
    let is_signed_in = match id.outside() {
        // An issuer renews its tokens for as long as it likes.
        Some((identity, second)) => {
            let identity = ctx.get::<Identity>(identity.key()).await?;
            identity.is_some_and(|identity| !identity.has_revoked(second))
        }
        None if ctx.wall_time() > marked_at + TOKEN_LIFE + SLACK => true,
        None => Sessions::read(ctx, profile).await?.has(id),
    };
    if is_signed_in { Ok(()) } else { Err(signed_out()) }
}

/// Stages the profile's part in signing sessions out. `remaining` are those that stay open.
pub(crate) fn mark_sign_out(tx: &Tx, mut profile: Profile, remaining: &Sessions) -> Result<()> {
    profile.signed_out_at = Some(tx.ctx().wall_time());
    if !remaining.has(&SessionId::first(&profile.uid)) {
        profile.end_first_session();
    }
    tx.rewrite(&profile)
}

/// Ends the player's sign-ins at outside issuers, but for `spared`. Returns whether they have an issuer.
pub(crate) async fn end_outside_sign_ins(
    tx: &Tx,
    profile: &Profile,
    spared: Option<&SessionId>,
) -> Result<bool> {
    let spared = spared.and_then(SessionId::outside);
    for mut identity in Identity::load_all(tx, &profile.identities).await? {
        let own = spared.as_ref().filter(|(id, _)| *id == identity.id);
        identity.sign_out(tx.ctx().wall_time().timestamp(), own.map(|&(_, second)| second));
        tx.put(&identity)?;
    }
    Ok(!profile.identities.is_empty())
}

pub(super) fn signed_out() -> Error {
    Code::UNAUTHENTICATED.because("This session has been signed out. Sign in again.")
}

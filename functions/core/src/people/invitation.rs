//! An invite that one player has sent another, and the event that its write means.

use chrono::{DateTime, Utc};
use parlor_platform::{
    Context, Result,
    bus::Entry,
    store::{Change, Key, Record, Table},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    area::{ExportPart, Section, json},
    events::entry,
    fingerprint::fingerprint,
    invite::InviteCode,
    tables,
};

pub(super) const EXPORT: Section =
    Section::new::<SentInvites>("invitesSent", |ctx, uid, part| json(export(ctx, uid, part)));

/// It is written once, so a person is invited to a lobby once by each player in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Invitation {
    /// Who is invited.
    pub uid: PlayerId,
    pub invited_by: PlayerId,
    pub code: InviteCode,
    pub game: String,
    pub game_name: String,
    /// When its lobby closes.
    pub expires_at: Time,
}

impl Invitation {
    pub(super) fn partition(sender: &PlayerId) -> String {
        format!("invitations#{sender}")
    }

    pub(super) fn key_of(sender: &PlayerId, code: &InviteCode, invited: &PlayerId) -> Key {
        Key::new(Self::partition(sender), format!("{code}#{invited}"))
    }
}

impl Record for Invitation {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "invitation";

    fn key(&self) -> Key {
        Self::key_of(&self.invited_by, &self.code, &self.uid)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.expires_at)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type")]
pub(super) enum PeopleEvent {
    #[serde(rename = "invite.sent")]
    InviteSent(Invitation),
}

pub(super) fn entries(change: &Change, time: Time) -> Result<Vec<Entry>> {
    let Some(new) = change.after::<Invitation>()? else { return Ok(Vec::new()) };
    if change.before::<Invitation>()?.as_ref() == Some(&new) {
        return Ok(Vec::new());
    }
    // A code may be given out again once it has expired.
    let id = fingerprint(&format!("{} {}", new.key(), new.expires_at));
    Ok(vec![entry(format!("invite.sent:{id}"), time, PeopleEvent::InviteSent(new))?])
}

/// An invite, as its sender sees it. Nothing says whether it arrived.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct SentInvite {
    /// Who was invited.
    uid: String,
    game: String,
    /// When the lobby closes.
    expires_at: DateTime<Utc>,
}

impl From<Invitation> for SentInvite {
    fn from(Invitation { uid, game, expires_at, .. }: Invitation) -> Self {
        Self { uid: uid.to_string(), game, expires_at }
    }
}

/// The invites that a player has lately sent.
#[derive(Serialize, ToSchema)]
struct SentInvites(Vec<SentInvite>);

async fn export(ctx: &Context, uid: &PlayerId, part: &mut ExportPart) -> Result<SentInvites> {
    let read = async |paging| {
        let sent = ctx.query::<Invitation>(Invitation::partition(uid)).page(&paging).await?;
        Ok(sent.map(SentInvite::from))
    };
    part.list("invitesSent", 100, read).await.map(SentInvites)
}

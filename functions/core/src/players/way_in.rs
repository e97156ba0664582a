//! Telling a player that there is a new way into their account.

use chrono::TimeDelta;
use parlor_platform::{
    Result,
    bus::Entry,
    store::{Change, Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};
use strum::VariantNames;
use utoipa::ToSchema;

use super::profile::Profile;
use crate::{
    area::{Notice, NotificationContent, Sender, Wording},
    events::entry,
    fingerprint::fingerprint,
    limit::Limit,
    tables,
};

/// Each one rings phones. Past this they are refused, since none may go untold.
const NEW_WAYS_IN: Limit = Limit {
    most: 30,
    within: TimeDelta::hours(1),
    refusal: "This account has been given too many new ways in within an hour.",
};

/// The type of the notification, which cannot be muted.
pub(crate) const WAY_IN_ADDED: &str = "way_in_added";

/// A kind of way into an account.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Way {
    Device,
    Passkey,
    Identity,
}

/// It is written with the way in, only for the relay to see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct WayInAdded {
    id: String,
    uid: PlayerId,
    way: Way,
    label: String,
    at: Time,
}

impl Record for WayInAdded {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "wayInAdded";

    fn key(&self) -> Key {
        Key::new(Profile::key_of(&self.uid).pk, format!("way-in#{}", self.id))
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.at + TimeDelta::hours(1))
    }
}

/// Has the player told, if the commit lands. Each `means` of adding a way in has a limit of its own,
/// so that a thief who uses up the device codes, or a passkey of their own, does not keep the owner from theirs.
pub(crate) async fn announce_way_in(
    tx: &Tx,
    uid: &PlayerId,
    way: Way,
    label: &str,
    means: &str,
) -> Result<()> {
    let count = format!("{means} {}", fingerprint(uid.as_str()));
    NEW_WAYS_IN.admit(tx, &count).await?.take(tx)?;
    let id = tx.ctx().new_id();
    tx.put(&WayInAdded { id, uid: uid.clone(), way, label: label.to_owned(), at: tx.now() })
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type")]
pub(super) enum AccountEvent {
    /// A device signed in, a passkey was added, or an identity was linked.
    #[serde(rename = "account.way_in_added")]
    WayInAdded { uid: PlayerId, way: Way, label: String },
}

pub(super) fn entries(change: &Change, time: Time) -> Result<Vec<Entry>> {
    let Some(WayInAdded { id, uid, way, label, .. }) = change.after()? else {
        return Ok(Vec::new());
    };
    let event = AccountEvent::WayInAdded { uid, way, label };
    Ok(vec![entry(format!("account.way_in_added:{id}"), time, event)?])
}

#[derive(Serialize, Deserialize, VariantNames)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(super) enum Content {
    WayInAdded { way: Way, label: String },
}

/// The way in that a notification concerns.
#[derive(Serialize, ToSchema)]
pub(super) struct AboutWayIn {
    #[schema(inline, nullable = false)]
    way: Option<Way>,
    /// Of the device or the passkey, or the identity's issuer.
    #[schema(nullable = false)]
    label: Option<String>,
}

impl NotificationContent for Content {
    type Event = AccountEvent;
    type About = AboutWayIn;

    fn notices(AccountEvent::WayInAdded { uid, way, label }: AccountEvent) -> Vec<Notice<Self>> {
        vec![Notice::to(uid, Self::WayInAdded { way, label })]
    }

    fn rings(_: &Notice<Self>, _: &AccountEvent) -> bool {
        true
    }

    fn sender(_: &Notice<Self>, _: &AccountEvent) -> Sender {
        Sender::NoOtherPlayer
    }

    fn wording(self, _: Option<&str>) -> Wording<AboutWayIn> {
        let Self::WayInAdded { way, label } = self;
        let (title, what, remedy) = match way {
            Way::Device => ("New sign-in", "A device signed in to", "sign it out"),
            Way::Passkey => ("Passkey added", "A passkey was added to", "remove it"),
            Way::Identity => ("Sign-in linked", "A sign-in was linked to", "ask for help"),
        };
        let message = format!("{what} your account: “{label}”. If that was not you, {remedy}.");
        Wording { title, message, about: AboutWayIn { way: Some(way), label: Some(label) } }
    }
}

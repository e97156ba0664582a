//! The stored notification.

use chrono::TimeDelta;
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    area::{Labels, Notifier},
    tables,
};

/// The types that are stored as `notification`. The others are of [`LATER_KIND`].
const FIRST_TYPES: [&str; 8] = [
    "match_started",
    "match_finished",
    "board_entry",
    "board_full",
    "winnings",
    "refund",
    "your_turn",
    "puzzle_completed",
];
pub(super) const LATER_KIND: &str = "notice";
pub(super) const KEPT_FOR: TimeDelta = TimeDelta::days(90);

/// It holds uids and no words, so that a new name or a deletion shows in old notifications too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Notification {
    pub uid: PlayerId,
    /// Made from the event's time and id, so it sorts by time and a second delivery finds the first.
    pub id: String,
    pub time: Time,
    pub is_read: bool,
    /// How often its player had marked the whole inbox read when it was filed. A release that does
    /// not know this drops it only in marking the notification read, when it no longer matters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_marks: Option<u64>,
    /// The opponent or partner, unless it is a bot.
    pub other: Option<PlayerId>,
    /// Its area's [`NotificationContent`](crate::area::NotificationContent).
    #[serde(rename = "news")]
    pub content: Value,
}

impl Notification {
    pub(super) fn inbox_of(uid: &PlayerId) -> String {
        format!("inbox#{uid}")
    }

    /// What the ids of the notifications of this time start with.
    pub(super) fn slot(time: Time) -> String {
        format!("{:013}", time.timestamp_millis())
    }

    /// Where a player's notification with this id is stored.
    pub(super) fn key_of(uid: &PlayerId, id: &str) -> Key {
        Key::new(Self::inbox_of(uid), id)
    }

    pub(super) fn type_name(&self) -> &str {
        self.content["type"].as_str().unwrap_or_default()
    }

    pub(super) fn labels(&self, notifiers: &[Notifier]) -> Labels {
        notifiers.iter().find_map(|notifier| (notifier.labels)(&self.content)).unwrap_or_default()
    }

    pub(super) fn is_reminder(&self, notifiers: &[Notifier]) -> bool {
        self.labels(notifiers).reminds_of.is_some()
    }

    /// Whether its player has yet to do what it asks. Its area may read a table to tell.
    pub(super) async fn is_pending(&self, ctx: &Context, notifiers: &[Notifier]) -> Result<bool> {
        let ask = |it: &Notifier| (it.is_pending)(&self.content, ctx, &self.uid, self.time);
        let Some(answer) = notifiers.iter().find_map(ask) else { return Ok(true) };
        answer.await
    }
}

impl Record for Notification {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "notification";
    const OTHER_KINDS: &'static [&'static str] = &[LATER_KIND];

    fn kind(&self) -> &'static str {
        let is_of_first_type = FIRST_TYPES.contains(&self.type_name());
        if is_of_first_type { Self::KIND } else { LATER_KIND }
    }

    fn key(&self) -> Key {
        Self::key_of(&self.uid, &self.id)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.time + KEPT_FOR)
    }
}

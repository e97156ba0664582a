//! Marking a whole inbox read, in one write however long it is.

use chrono::TimeDelta;
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::notification::Notification;
use crate::tables;

/// How many of the newest notifications the unread ones are counted among.
const COUNTED: usize = 100;
/// An event may wait six hours in a stream, one on the bus and one for its function.
const LATEST_DELIVERY: TimeDelta = TimeDelta::hours(8);

/// When a player last marked everything read. News can arrive after that and be dated before it, so
/// what tells the two apart is the count, which each notification notes as it is filed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ReadMark {
    pub uid: PlayerId,
    pub count: u64,
    at: Time,
}

impl ReadMark {
    pub(super) fn key_of(uid: &PlayerId) -> Key {
        Key::new(format!("inboxMark#{uid}"), "mark")
    }

    pub(super) async fn of(ctx: &Context, uid: &PlayerId) -> Result<Option<Self>> {
        ctx.get(Self::key_of(uid)).await
    }

    /// Marks all that has been filed so far.
    pub(super) async fn set(tx: &Tx, uid: &PlayerId) -> Result<()> {
        let count = tx.load::<Self>(Self::key_of(uid)).await?.map_or(0, |mark| mark.count) + 1;
        tx.put(&Self { uid: uid.clone(), count, at: tx.now() })
    }

    /// Whether the notification was there when the mark was set.
    fn covers(&self, notification: &Notification) -> bool {
        notification.after_marks.map_or(notification.time <= self.at, |marks| marks < self.count)
    }
}

impl Record for ReadMark {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "inboxMark";

    fn key(&self) -> Key {
        Self::key_of(&self.uid)
    }
}

pub(super) fn is_read(notification: &Notification, mark: Option<&ReadMark>) -> bool {
    notification.is_read || mark.is_some_and(|mark| mark.covers(notification))
}

pub(super) async fn count(ctx: &Context, uid: &PlayerId, mark: Option<&ReadMark>) -> Result<usize> {
    let oldest = mark.map_or("0".to_owned(), |mark| Notification::slot(mark.at - LATEST_DELIVERY));
    let inbox = ctx.query::<Notification>(Notification::inbox_of(uid)).between(oldest, "~");
    let newest = inbox.reversed().first(COUNTED).await?;
    Ok(newest.iter().filter(|notification| !is_read(notification, mark)).count())
}

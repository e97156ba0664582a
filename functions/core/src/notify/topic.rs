//! The latest news that a player has of each part of a pool, a match or the like.

use parlor_platform::{
    Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::notification::{KEPT_FOR, Notification};
use crate::{
    area::{Notifier, Subject},
    tables,
};

/// How much of an inbox is searched for what an earlier release filed.
const SEARCHED: usize = 100;

/// It also knows of news that was held back, so that an older event cannot be filed after that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Topic {
    uid: PlayerId,
    name: String,
    latest: Vec<Latest>,
}

/// The latest news of one part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Latest {
    part: String,
    time: Time,
    version: u64,
    id: String,
    /// The notification that shows it: its own, or an earlier one that was reworded.
    pub shown_in: Option<String>,
}

impl Latest {
    pub(super) fn new(part: &str, notification: &Notification, version: u64) -> Self {
        let Notification { id, time, .. } = notification;
        Self {
            part: part.to_owned(),
            time: *time,
            version,
            id: id.clone(),
            shown_in: Some(id.clone()),
        }
    }

    fn order(&self) -> (Time, u64, &str) {
        (self.time, self.version, &self.id)
    }

    /// Whether it is news of the same part, or of one that holds it, and is no older.
    fn outdates(&self, other: &Self) -> bool {
        let rest = other.part.strip_prefix(&self.part);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            && self.order() >= other.order()
    }
}

impl Topic {
    pub(super) fn partition(uid: &PlayerId) -> String {
        format!("topics#{uid}")
    }

    /// Release 0.2.0 kept no topics, so a new one starts from what the inbox holds.
    pub(super) async fn load(
        tx: &Tx,
        uid: &PlayerId,
        name: &str,
        notifiers: &[Notifier],
    ) -> Result<Self> {
        if let Some(topic) = tx.load(Key::new(Self::partition(uid), name)).await? {
            return Ok(topic);
        }
        let inbox = tx.ctx().query::<Notification>(Notification::inbox_of(uid));
        let newest = inbox.reversed().first(SEARCHED).await?;
        let latest = newest.iter().rev().filter_map(|filed| {
            let Subject { part, .. } =
                filed.labels(notifiers).subject.filter(|it| it.topic == name)?;
            Some(Latest::new(&part?, filed, 0))
        });
        Ok(Self { uid: uid.clone(), name: name.to_owned(), latest: latest.collect() })
    }

    /// Whether it has had this news, or later news that replaces it.
    pub(super) fn has_heard(&self, news: &Latest) -> bool {
        self.latest.iter().any(|it| it.outdates(news))
    }

    /// The notifications that `news` replaces, oldest first.
    pub(super) fn replaced_by(&self, news: &Latest) -> Vec<Key> {
        let outdated = self.latest.iter().filter(|it| news.outdates(it));
        outdated
            .filter_map(|it| Some(Notification::key_of(&self.uid, it.shown_in.as_ref()?)))
            .collect()
    }

    pub(super) fn hear(&mut self, news: Latest) {
        self.latest.retain(|it| !news.outdates(it));
        self.latest.push(news);
    }
}

impl Record for Topic {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "inboxTopic";

    fn key(&self) -> Key {
        Key::new(Self::partition(&self.uid), &self.name)
    }

    fn discard_at(&self) -> Option<Time> {
        self.latest.iter().map(|it| it.time + KEPT_FOR).max()
    }
}

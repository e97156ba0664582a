//! The notifications that an event leads to, before any is filed.

use parlor_platform::{Error, Result};
use parlor_rules::Time;
use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::notification::Notification;
use crate::area::{ErasedNotice, Notice, Notifier, Sender, Subject};

/// A notification, and what decides whether its player gets it.
#[derive(Clone)]
pub(super) struct News {
    pub notification: Notification,
    pub sender: Sender,
    /// `None` for a real turn, which nothing holds back or replaces in the inbox.
    pub subject: Option<Subject>,
    pub version: u64,
    pub rings: bool,
    pub deadline: Option<Time>,
}

/// What every event has.
#[derive(Deserialize)]
struct Stamp {
    id: String,
    time: Time,
}

impl News {
    /// One for each player whom the event with this `detail` concerns.
    pub(super) fn all_for(detail: &Value, notifiers: &[Notifier]) -> Result<Vec<Self>> {
        let Stamp { id, time } = Stamp::deserialize(detail).map_err(Error::internal)?;
        let id = format!("{}-{}", Notification::slot(time), hex::encode(&Sha256::digest(id)[..8]));
        let notices = notifiers.iter().flat_map(|notifier| (notifier.notices)(detail, time));
        Ok(notices.map(|notice| Self::new(notice, id.clone(), time)).collect())
    }

    fn new(erased: ErasedNotice, id: String, time: Time) -> Self {
        let ErasedNotice { notice, sender, subject, version, rings, deadline } = erased;
        let Notice { uid, other, content } = notice;
        let sender = match sender {
            Sender::Player(own) | Sender::Opponent(own) if own == uid => Sender::NoOtherPlayer,
            sender => sender,
        };
        Self {
            notification: Notification {
                uid,
                id,
                time,
                is_read: false,
                after_marks: None,
                other,
                content,
            },
            subject: subject.filter(|_| sender != Sender::RealTurn),
            sender,
            version,
            rings,
            deadline,
        }
    }

    /// Whose allowance it comes out of, if it is limited.
    pub(super) fn charged_to(&self) -> Option<String> {
        match &self.sender {
            Sender::Player(uid) | Sender::Opponent(uid) => Some(format!("player {uid}")),
            Sender::Unknown => Some(format!("type {}", self.notification.type_name())),
            Sender::RealTurn | Sender::NoOtherPlayer => None,
        }
    }

    /// Whether it could be past a limit, muted or out of date.
    pub(super) fn may_be_held_back(&self) -> bool {
        self.charged_to().is_some() || self.subject.is_some()
    }
}

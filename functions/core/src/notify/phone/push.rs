//! One notification on its way to one player's devices.
//!
//! All of a player's messages with one tag share a push, which holds the latest and has one sender
//! at a time. So an earlier message cannot be sent after a later one, and replace it.

use chrono::TimeDelta;
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use super::account::CREDENTIALS;
use crate::{
    area::Notifier,
    fingerprint::fingerprint,
    notify::{news::News, notification::Notification},
    tables,
};

/// Google's advice is to give up after an hour. An event that is older rings nobody, so a push need
/// not be remembered for as long as its event can be replayed.
const TIMELY_FOR: TimeDelta = TimeDelta::hours(1);
/// How long a message with no deadline waits for a phone that is off.
const USUAL_LIFE: TimeDelta = TimeDelta::days(1);
/// This attempt comes some minutes after the first. A failure that lasts so long is no hiccup.
const TELLING_ATTEMPT: u32 = 5;
/// Longer than an invocation. If an attempt has not reported by then, it was cut off.
const LEASE: TimeDelta = TimeDelta::minutes(1);
/// The least that Google asks for.
const FIRST_PAUSE: TimeDelta = TimeDelta::seconds(10);

/// It is due until no device waits, and then stays, so that a repeated event finds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PhonePush {
    pub(super) notification: Notification,
    /// As a hash, since Apple takes 64 bytes at most, and web push 32 of base64url.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) tag: Option<String>,
    /// Its event's, if it has a tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    deadline: Option<Time>,
    /// Ids and not tokens, since a token may be someone else's by the next attempt.
    pub(super) waiting: Vec<String>,
    /// The attempt that may send it, until `next_attempt_at`.
    holder: String,
    attempts: u32,
    next_attempt_at: Time,
}

impl PhonePush {
    /// Release 0.2.0 would save a push that has a tag under another key, so it must pass them over.
    pub(crate) const TAGGED_KIND: &'static str = "taggedRing";

    fn partition(uid: &PlayerId) -> String {
        format!("rings#{uid}")
    }

    /// A push that no device waits for yet.
    pub(super) fn new(news: &News, notifiers: &[Notifier], now: Time) -> Self {
        let tag = news.notification.labels(notifiers).tag.map(|tag| fingerprint(&tag));
        Self {
            notification: news.notification.clone(),
            version: tag.is_some().then_some(news.version),
            tag,
            deadline: news.deadline,
            waiting: Vec::new(),
            holder: String::new(),
            attempts: 0,
            next_attempt_at: now,
        }
    }

    pub(super) fn expires_at(&self) -> Time {
        self.deadline.unwrap_or(self.notification.time + USUAL_LIFE)
    }

    fn given_up_at(&self) -> Time {
        self.expires_at().min(self.notification.time + TIMELY_FOR)
    }

    pub(super) fn is_timely(&self, now: Time) -> bool {
        now < self.given_up_at()
    }

    /// Whether its player may have acted since its event. That holds for every retry.
    pub(super) fn is_late(&self, now: Time) -> bool {
        self.notification.time + FIRST_PAUSE <= now
    }

    /// Whether a failure of this attempt counts against the token. One attempt's does for each message.
    pub(super) fn has_just_failed_for_long(&self) -> bool {
        self.attempts == TELLING_ATTEMPT
    }

    pub(super) fn is_later_than(&self, other: &Self) -> bool {
        self.order() > other.order()
    }

    fn order(&self) -> (Time, Option<u64>, &str) {
        (self.notification.time, self.version, &self.notification.id)
    }

    /// This push in the place of an `earlier` one. If that is being sent, its sender keeps the push.
    pub(super) fn replacing(self, earlier: Self, now: Time) -> Self {
        if earlier.holder.is_empty() || earlier.is_due(now) {
            return self;
        }
        Self { holder: earlier.holder, next_attempt_at: earlier.next_attempt_at, ..self }
    }

    /// Makes it due at once, for whoever comes next.
    pub(super) fn release(&mut self, now: Time) {
        self.holder.clear();
        self.next_attempt_at = now;
    }

    pub(super) fn is_due(&self, now: Time) -> bool {
        self.next_deadline().is_some_and(|deadline| deadline <= now)
    }

    pub(super) fn is_held_by(&self, attempt: &str) -> bool {
        self.holder == attempt
    }

    pub(super) fn begin(&mut self, attempt: &str, now: Time) {
        self.holder = attempt.to_owned();
        self.next_attempt_at = now + LEASE;
        self.attempts += 1;
    }

    /// Ends an attempt. The pause doubles with each, is at least `asked_for`, and grows by up to
    /// half with `jitter`, which is from 0 to 1.
    pub(super) fn end(
        &mut self,
        waiting: Vec<String>,
        asked_for: TimeDelta,
        jitter: f64,
        now: Time,
    ) {
        let backoff = FIRST_PAUSE * 2_i32.pow(self.attempts.clamp(1, 10) - 1);
        let pause = backoff.max(asked_for).min(TIMELY_FOR);
        let extra =
            TimeDelta::milliseconds((pause.num_milliseconds() as f64 * jitter / 2.0) as i64);
        // It is looked at once more when its time is over, to be given up.
        self.next_attempt_at = (now + pause + extra).min(self.given_up_at());
        self.waiting = waiting;
        self.holder.clear();
    }
}

impl Record for PhonePush {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "ring";
    const OTHER_KINDS: &'static [&'static str] = &[Self::TAGGED_KIND];

    fn kind(&self) -> &'static str {
        if self.tag.is_some() { Self::TAGGED_KIND } else { Self::KIND }
    }

    fn key(&self) -> Key {
        let name = self.tag.as_ref().unwrap_or(&self.notification.id);
        Key::new(Self::partition(&self.notification.uid), name)
    }

    fn next_deadline(&self) -> Option<Time> {
        (!self.waiting.is_empty()).then_some(self.next_attempt_at)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.notification.time + TIMELY_FOR * 2)
    }
}

/// Once phone push has been switched off, nothing else would take a push out of the due index.
pub(crate) async fn drop_push_if_off(ctx: &Context, key: Key) -> Result<()> {
    if ctx.setting(CREDENTIALS).is_some() {
        return Ok(());
    }
    ctx.commit(async |tx| tx.delete_at::<PhonePush>(key.clone()).await.map(drop)).await
}

/// Erases a player's pushes.
pub(crate) async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.delete_all::<PhonePush>(&PhonePush::partition(uid)).await
}

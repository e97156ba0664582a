//! From an event to devices. An attempt takes a ring in one commit, sends it, and saves in another
//! which devices still wait. The sweep makes the later attempts.

use std::time::Duration;

use aws_lambda_events::eventbridge::EventBridgeEvent;
use chrono::TimeDelta;
use futures::{StreamExt, future::join_all, stream, try_join};
use parlor_platform::{
    Context, Result, Unit,
    bus::SOURCE,
    store::{Due, Record},
};
use rand::RngExt;
use serde_json::Value;

use super::{
    account::CREDENTIALS,
    fcm::{self, Outcome},
    ring::{self, Ring},
};
use crate::{
    area::{Captions, Notifier, Subject},
    fingerprint::fingerprint,
    notify::{
        deliver::notify,
        devices::{self, Device, Devices},
        news::News,
        notification::Notification,
        view::{NotificationView, Words},
    },
    players, tables,
};

const AT_ONCE: usize = 16;
/// An attempt that was cut off after sending would send again, so none starts with less time left.
const TIME_FOR_AN_ATTEMPT: Duration = fcm::LONGEST_SEND.saturating_add(Duration::from_secs(2));

/// Takes an event from the bus, or a tick of the schedule.
pub async fn handle(ctx: Context, event: EventBridgeEvent, notifiers: Vec<Notifier>) -> Result<()> {
    if ctx.setting(CREDENTIALS).is_none() {
        Ok(())
    } else if event.source == SOURCE {
        ring_for(&ctx, &event.detail, &notifiers).await
    } else {
        ctx.sweep(tables::PLAYERS, |ctx, due| retry(ctx, due, &notifiers)).await.map(drop)
    }
}

/// Stores every ring before it sends any, so that the sweep finds those that it has no time for.
async fn ring_for(ctx: &Context, detail: &Value, notifiers: &[Notifier]) -> Result<()> {
    let attempt = ctx.new_id();
    let rings = rings_of(ctx, detail, notifiers).await?;
    let takings: Vec<_> = rings.iter().map(|ring| take_new(ctx, ring, &attempt)).collect();
    let taken: Vec<_> = stream::iter(takings).buffered(AT_ONCE).collect().await;

    let send_in_time = async |taken: Result<Option<Ring>>| match taken? {
        Some(ring) if ctx.time_left() >= TIME_FOR_AN_ATTEMPT => {
            send(ctx, ring, &attempt, notifiers).await
        }
        _ => Ok(()),
    };
    let sends: Vec<_> = taken.into_iter().map(send_in_time).collect();
    stream::iter(sends).buffer_unordered(AT_ONCE).collect::<Vec<_>>().await.into_iter().collect()
}

/// A ring for each player whom the event should ring, and who has a device to ring.
async fn rings_of(ctx: &Context, detail: &Value, notifiers: &[Notifier]) -> Result<Vec<Ring>> {
    let mut news = News::all_for(detail, notifiers)?;
    news.retain(|it| it.rings && Ring::is_timely(&it.notification, ctx.now()));
    let keys: Vec<_> = news.iter().map(|it| Devices::key_of(&it.notification.uid)).collect();
    let players: Vec<Devices> = ctx.get_many(keys).await?;
    let waiting = |notification: &Notification| -> Vec<String> {
        let player = players.iter().find(|player| player.uid == notification.uid);
        let devices = player.map_or(&[][..], |it| it.rung_by(notification.type_name()));
        devices.iter().map(|device| device.id.clone()).collect()
    };
    news.retain(|it| !waiting(&it.notification).is_empty());

    let ring = |notification: Notification| {
        let waiting = waiting(&notification);
        Ring::new(notification, waiting, ctx.now())
    };
    Ok(let_through(ctx, news, notifiers).await?.into_iter().map(ring).collect())
}

/// News that may be held back rings only once it is in the inbox, so that one decision holds for
/// both. This function may have the event first, and so it files such news too.
async fn let_through(
    ctx: &Context,
    news: Vec<News>,
    notifiers: &[Notifier],
) -> Result<Vec<Notification>> {
    let (doubtful, certain): (Vec<_>, Vec<_>) = news.into_iter().partition(News::may_be_held_back);
    let keys: Vec<_> = doubtful.iter().map(|it| it.notification.key()).collect();
    let words = Words { notifiers: notifiers.into(), captions: Captions::default() };
    notify(ctx, doubtful.clone(), &words).await?;

    let filed = ctx.get_many::<Notification>(keys).await?;
    let is_filed = |news: &News| filed.iter().any(|it| it.key() == news.notification.key());
    let through = certain.into_iter().chain(doubtful.into_iter().filter(is_filed));
    Ok(through.map(|it| it.notification).collect())
}

/// `None` if an earlier delivery of the event has stored it.
async fn take_new(ctx: &Context, ring: &Ring, attempt: &str) -> Result<Option<Ring>> {
    let mut ring = ring.clone();
    ring.begin(attempt, ctx.now());
    Ok(Some(ctx.create(&ring).await?).filter(|stored| stored.is_held_by(attempt)))
}

async fn retry(ctx: Context, due: Due, notifiers: &[Notifier]) -> Result<()> {
    if due.kind != Ring::KIND || ctx.time_left() < TIME_FOR_AN_ATTEMPT {
        return Ok(());
    }
    let attempt = ctx.new_id();
    let taken = ctx.commit(async |tx| {
        let Some(mut ring) = tx.load::<Ring>(due.key()).await? else { return Ok(None) };
        if ring.is_due(tx.now()) {
            ring.begin(&attempt, tx.now());
            tx.put(&ring)?;
        }
        Ok(Some(ring).filter(|ring| ring.is_held_by(&attempt)))
    });
    match taken.await? {
        Some(ring) if Ring::is_timely(&ring.notification, ctx.now()) => {
            send(&ctx, ring, &attempt, notifiers).await
        }
        Some(ring) => {
            tracing::error!(key = %ring.key(), "a phone push was given up after an hour");
            ctx.metric("PhonePushFailures", 1.0, Unit::Count);
            end(&ctx, &ring, &attempt, Report::default()).await
        }
        None => Ok(()),
    }
}

async fn send(ctx: &Context, ring: Ring, attempt: &str, notifiers: &[Notifier]) -> Result<()> {
    let Notification { uid, other, .. } = &ring.notification;
    let concerned = other.iter().chain([uid]).cloned().collect();
    let (names, devices) = try_join!(players::names(ctx, concerned), Devices::read(ctx, uid))?;
    // A deletion that begins after this look erases the ring itself.
    if !names.has(uid) {
        return ring::forget(ctx, uid).await;
    }
    let mut report = Report::default();
    let subject = ring.notification.subject(notifiers);
    let tag = subject.as_ref().map_or_else(|| ring.notification.id.clone(), tag_of);
    // While a ring waits, later news of its part may replace it in the inbox, or reword it.
    let current = match subject.and_then(|subject| subject.part) {
        Some(_) => ctx.get::<Notification>(ring.notification.key()).await?,
        None => Some(ring.notification.clone()),
    };
    if !names.is_from_earlier_account(uid, ring.notification.time)
        && let Some(view) = current.and_then(|it| NotificationView::new(it, &names, notifiers))
    {
        let waiting = devices.rung_by(&view.r#type.0).iter();
        let waiting: Vec<_> = waiting.filter(|device| ring.waiting.contains(&device.id)).collect();
        let sends: Vec<_> =
            waiting.iter().map(|it| fcm::send(ctx, &it.token, &tag, &view)).collect();
        for (device, outcome) in waiting.into_iter().zip(join_all(sends).await) {
            report.add(ctx, device, outcome);
        }
    }
    end(ctx, &ring, attempt, report).await
}

/// Apple takes a collapse id of 64 bytes at most.
fn tag_of(Subject { topic, part }: &Subject) -> String {
    fingerprint(&format!("{topic} {}", part.as_deref().unwrap_or_default()))
}

/// What an attempt leaves to do.
#[derive(Default)]
struct Report {
    waiting: Vec<String>,
    wait: TimeDelta,
    dead_tokens: Vec<String>,
}

impl Report {
    fn add(&mut self, ctx: &Context, device: &Device, outcome: Outcome) {
        match outcome {
            Outcome::Sent => return ctx.metric("PhonePushes", 1.0, Unit::Count),
            Outcome::DeadToken => return self.dead_tokens.push(device.token.clone()),
            Outcome::ForeignToken => tracing::warn!("a device is of another Firebase project"),
            Outcome::Refused(cause) => tracing::error!(cause, "a phone push was refused"),
            Outcome::Failed { cause, wait } => {
                tracing::warn!(cause, "a phone push failed");
                self.waiting.push(device.id.clone());
                self.wait = self.wait.max(wait);
            }
        }
        ctx.metric("PhonePushFailures", 1.0, Unit::Count);
    }
}

async fn end(ctx: &Context, ring: &Ring, attempt: &str, report: Report) -> Result<()> {
    let Report { waiting, wait, dead_tokens } = report;
    ctx.commit(async |tx| {
        let stored = tx.load::<Ring>(ring.key()).await?;
        let Some(mut ring) = stored.filter(|it| it.is_held_by(attempt)) else { return Ok(()) };
        ring.end(waiting.clone(), wait, ctx.rng().random(), tx.now());
        if !dead_tokens.is_empty() {
            let is_dead = |device: &Device| dead_tokens.contains(&device.token);
            devices::remove(&tx, &ring.notification.uid, is_dead).await?;
        }
        tx.put(&ring)
    })
    .await
}

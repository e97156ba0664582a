//! From an event to devices. An attempt takes a push in one commit, sends it, and saves in another
//! which devices still wait. The sweep makes the later attempts.

use std::time::Duration;

use aws_lambda_events::eventbridge::EventBridgeEvent;
use futures::{StreamExt, stream, try_join};
use parlor_platform::{
    Context, Result,
    bus::SOURCE,
    store::{Due, Record},
};
use rand::RngExt;
use serde_json::Value;

use super::{
    account::CREDENTIALS,
    fcm::{self, Message},
    push::{self, PhonePush},
    report::Report,
};
use crate::{
    area::{Captions, Notifier},
    notify::{
        deliver::notify,
        devices::Devices,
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
pub(crate) async fn handle(
    ctx: Context,
    event: EventBridgeEvent,
    notifiers: Vec<Notifier>,
) -> Result<()> {
    if ctx.setting(CREDENTIALS).is_none() {
        Ok(())
    } else if event.source == SOURCE {
        push_event(&ctx, &event.detail, &notifiers).await
    } else {
        ctx.sweep(tables::PLAYERS, |ctx, due| retry(ctx, due, &notifiers)).await.map(drop)
    }
}

/// Stores every push before it sends any, so that the sweep finds those that it has no time for.
async fn push_event(ctx: &Context, detail: &Value, notifiers: &[Notifier]) -> Result<()> {
    let attempt = ctx.new_id();
    let pushes = pushes_of(ctx, detail, notifiers).await?;
    let takings: Vec<_> = pushes.iter().map(|push| take_new(ctx, push, &attempt)).collect();
    let taken: Vec<_> = stream::iter(takings).buffered(AT_ONCE).collect().await;

    let send_in_time = async |taken: Result<Option<PhonePush>>| match taken? {
        Some(push) if ctx.time_left() >= TIME_FOR_AN_ATTEMPT => {
            send(ctx, push, &attempt, notifiers).await
        }
        _ => Ok(()),
    };
    let sends: Vec<_> = taken.into_iter().map(send_in_time).collect();
    stream::iter(sends).buffer_unordered(AT_ONCE).collect::<Vec<_>>().await.into_iter().collect()
}

/// A push for each player whom the event should ring, and who has a device to ring.
async fn pushes_of(
    ctx: &Context,
    detail: &Value,
    notifiers: &[Notifier],
) -> Result<Vec<PhonePush>> {
    let now = ctx.now();
    let news = News::all_for(detail, notifiers)?.into_iter().filter(|it| it.rings);
    let mut pushes: Vec<_> = news.map(|it| (PhonePush::new(&it, notifiers, now), it)).collect();
    pushes.retain(|(push, _)| push.is_timely(now));

    let keys: Vec<_> = pushes.iter().map(|(it, _)| Devices::key_of(&it.notification.uid)).collect();
    let players: Vec<Devices> = ctx.get_many(keys).await?;
    for (PhonePush { notification, waiting, .. }, _) in &mut pushes {
        if let Some(player) = players.iter().find(|player| player.uid == notification.uid) {
            let reminds_of = notification.labels(notifiers).reminds_of;
            let devices = player.rung_by(notification.type_name(), reminds_of).iter();
            let awake = devices.filter(|device| !device.standing.is_resting(now));
            *waiting = awake.map(|device| device.id.clone()).collect();
        }
    }
    pushes.retain(|(push, _)| !push.waiting.is_empty());
    let_through(ctx, pushes, notifiers).await
}

/// News that may be held back rings only once it is in the inbox, so that one decision holds for
/// both. This function may have the event first, and so it files such news too.
async fn let_through(
    ctx: &Context,
    pushes: Vec<(PhonePush, News)>,
    notifiers: &[Notifier],
) -> Result<Vec<PhonePush>> {
    let doubtful: Vec<_> =
        pushes.iter().map(|(_, news)| news).filter(|it| it.may_be_held_back()).cloned().collect();
    let keys: Vec<_> = doubtful.iter().map(|it| it.notification.key()).collect();
    let words = Words { notifiers: notifiers.into(), captions: Captions::default() };
    notify(ctx, doubtful, &words).await?;

    let filed = ctx.get_many::<Notification>(keys).await?;
    let is_filed = |news: &News| filed.iter().any(|it| it.key() == news.notification.key());
    let through = pushes.into_iter().filter(|(_, news)| !news.may_be_held_back() || is_filed(news));
    Ok(through.map(|(push, _)| push).collect())
}

/// `None` if it or later news is stored already, or if whoever is sending earlier news will send it.
async fn take_new(ctx: &Context, new: &PhonePush, attempt: &str) -> Result<Option<PhonePush>> {
    ctx.commit(async |tx| {
        let mut push = match tx.load::<PhonePush>(new.key()).await? {
            Some(earlier) if new.is_later_than(&earlier) => {
                new.clone().replacing(earlier, tx.now())
            }
            Some(stored) => return Ok(Some(stored).filter(|it| it.is_held_by(attempt))),
            None => new.clone(),
        };
        if push.is_due(tx.now()) {
            push.begin(attempt, tx.now());
        }
        tx.put(&push)?;
        Ok(Some(push).filter(|it| it.is_held_by(attempt)))
    })
    .await
}

async fn retry(ctx: Context, due: Due, notifiers: &[Notifier]) -> Result<()> {
    let is_push = [PhonePush::KIND, PhonePush::TAGGED_KIND].contains(&due.kind.as_str());
    if !is_push || ctx.time_left() < TIME_FOR_AN_ATTEMPT {
        return Ok(());
    }
    let attempt = ctx.new_id();
    let taken = ctx.commit(async |tx| {
        let Some(mut push) = tx.load::<PhonePush>(due.key()).await? else { return Ok(None) };
        if push.is_due(tx.now()) {
            push.begin(&attempt, tx.now());
            tx.put(&push)?;
        }
        Ok(Some(push).filter(|push| push.is_held_by(&attempt)))
    });
    let Some(push) = taken.await? else { return Ok(()) };
    send(&ctx, push, &attempt, notifiers).await
}

/// Sends a push, and then any later news that took its place meanwhile.
async fn send(ctx: &Context, push: PhonePush, attempt: &str, notifiers: &[Notifier]) -> Result<()> {
    let mut next = Some(push);
    while let Some(push) = next {
        let report = send_once(ctx, &push, notifiers).await?;
        next = end(ctx, &push, attempt, &report).await?;
    }
    Ok(())
}

async fn send_once(ctx: &Context, push: &PhonePush, notifiers: &[Notifier]) -> Result<Report> {
    let Notification { uid, other, time, .. } = &push.notification;
    let concerned = other.iter().chain([uid]).cloned().collect();
    let (names, devices, current) = try_join!(
        players::names(ctx, concerned),
        Devices::read(ctx, uid),
        still_to_tell(ctx, push, notifiers)
    )?;
    // A deletion that begins after this look erases the push itself.
    if !names.has(uid) {
        return push::forget(ctx, uid).await.map(|()| Report::default());
    }
    let current = current.filter(|_| !names.is_from_earlier_account(uid, *time));
    let Some(view) = current.and_then(|it| NotificationView::new(it, &names, notifiers)) else {
        return Ok(Report::default());
    };
    let reminds_of = push.notification.labels(notifiers).reminds_of;
    let waiting = devices.rung_by(&view.r#type.0, reminds_of).iter();
    let waiting: Vec<_> = waiting.filter(|device| push.waiting.contains(&device.id)).collect();
    let message =
        Message { notification: &view, tag: push.tag.as_deref(), expires_at: push.expires_at() };
    Ok(Report::of_sending(ctx, push, &message, &waiting).await)
}

/// The push's notification as it reads now, unless it is of no more use.
async fn still_to_tell(
    ctx: &Context,
    push: &PhonePush,
    notifiers: &[Notifier],
) -> Result<Option<Notification>> {
    let notification = &push.notification;
    if !push.is_timely(ctx.now()) {
        if ctx.now() < push.expires_at() {
            tracing::warn!(key = %push.key(), "a phone push was given up after an hour");
        }
        return Ok(None);
    }
    let may_be_done = push.is_late(ctx.now()) || notification.is_reminder(notifiers);
    if may_be_done && !notification.is_pending(ctx, notifiers).await? {
        return Ok(None);
    }
    // While a push waits, later news of its part may replace it in the inbox, or reword it.
    match notification.labels(notifiers).subject.and_then(|subject| subject.part) {
        Some(_) => ctx.get(notification.key()).await,
        None => Ok(Some(notification.clone())),
    }
}

/// Saves what came of sending `sent`. Returns the later news in its place, if there is time for it.
async fn end(
    ctx: &Context,
    sent: &PhonePush,
    attempt: &str,
    report: &Report,
) -> Result<Option<PhonePush>> {
    ctx.commit(async |tx| {
        let stored = tx.load::<PhonePush>(sent.key()).await?;
        let Some(mut push) = stored.filter(|it| it.is_held_by(attempt)) else { return Ok(None) };
        report.save_devices(&tx, &push.notification.uid).await?;
        if !push.is_later_than(sent) {
            push.end(report.waiting.clone(), report.wait, ctx.rng().random(), tx.now());
        } else if ctx.time_left() >= TIME_FOR_AN_ATTEMPT {
            push.begin(attempt, tx.now());
        } else {
            push.release(tx.now());
        }
        tx.put(&push)?;
        Ok(Some(push).filter(|it| it.is_held_by(attempt)))
    })
    .await
}

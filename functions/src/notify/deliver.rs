//! From an event to inboxes and sockets.

use aws_lambda_events::eventbridge::EventBridgeEvent;
use futures::{StreamExt, stream};
use parlor_platform::{Context, Error, Result, store::Record};
use serde::Serialize;

use super::{NotificationView, forget, notification::Notification};
use crate::{
    events::Detail,
    players,
    realtime::{Push, push},
};

const AT_ONCE: usize = 10;

#[derive(Serialize)]
#[serde(tag = "type", rename = "notification")]
struct Message {
    notification: NotificationView,
}

/// Serves everyone it can before it reports a failure. The retry skips those who were served.
///
/// It files first and then looks for deleted players, because a write that is guarded by the
/// profile is a transaction, at four times the price. A deletion that begins after that look
/// empties the inbox itself.
pub(super) async fn deliver(ctx: Context, event: EventBridgeEvent) -> Result<()> {
    let event: Detail = serde_json::from_value(event.detail).map_err(Error::internal)?;
    let notifications = Notification::all_for(&event);
    let filings: Vec<_> = notifications.iter().map(|it| file(&ctx, it)).collect();
    let filed: Vec<_> = stream::iter(filings).buffered(AT_ONCE).collect().await;

    let concerned = notifications.iter().flat_map(|it| it.other.iter().chain([&it.uid]));
    let names = players::names(&ctx, concerned.cloned().collect()).await?;
    let (mut pushes, mut outcome) = (Vec::new(), Ok(()));
    for (notification, is_new) in notifications.into_iter().zip(filed) {
        let uid = notification.uid.clone();
        if !names.has(&uid) {
            outcome = outcome.and(forget(&ctx, &uid).await);
        } else if let Ok(true) = is_new {
            let notification = NotificationView::new(notification, &names);
            pushes.push(Push::new(&uid, Message { notification }));
        }
        outcome = outcome.and(is_new.map(drop));
    }
    push(&ctx, pushes).await;
    outcome
}

/// Returns whether the notification is new.
async fn file(ctx: &Context, notification: &Notification) -> Result<bool> {
    ctx.commit(async |tx| match tx.load::<Notification>(notification.key()).await? {
        Some(_) => Ok(false),
        None => tx.put(notification).map(|()| true),
    })
    .await
}

//! From an event to inboxes and sockets.

use aws_lambda_events::eventbridge::EventBridgeEvent;
use futures::{StreamExt, stream};
use parlor_platform::{Context, Error, Result, store::Record};
use serde::Serialize;

use super::{NotificationView, inbox::names_in, notification::Notification};
use crate::{
    events::Detail,
    players::Profile,
    realtime::{Push, push},
};

const AT_ONCE: usize = 10;

#[derive(Serialize)]
#[serde(tag = "type", rename = "notification")]
struct Message {
    notification: NotificationView,
}

/// Serves everyone it can before it reports a failure. The retry skips those who were served.
pub(super) async fn deliver(ctx: Context, event: EventBridgeEvent) -> Result<()> {
    let event: Detail = serde_json::from_value(event.detail).map_err(Error::internal)?;
    let filings: Vec<_> = Notification::all_for(&event)
        .into_iter()
        .map(|notification| file(&ctx, notification))
        .collect();
    let outcomes: Vec<_> = stream::iter(filings).buffer_unordered(AT_ONCE).collect().await;
    let filed: Vec<Notification> = outcomes.iter().flatten().flatten().cloned().collect();
    let names = names_in(&ctx, &filed).await?;
    let pushes = filed.into_iter().map(|notification| {
        let uid = notification.uid.clone();
        Push::new(&uid, &Message { notification: NotificationView::new(notification, &names) })
    });
    push(&ctx, pushes.collect()).await;
    outcomes.into_iter().try_for_each(|outcome| outcome.map(drop))
}

/// Returns the notification if it is new and its player still exists.
async fn file(ctx: &Context, notification: Notification) -> Result<Option<Notification>> {
    let is_new = ctx.commit(async |tx| {
        let (player, earlier) = futures::try_join!(
            tx.load::<Profile>(Profile::key_of(&notification.uid)),
            tx.load::<Notification>(notification.key())
        )?;
        let is_new = player.is_some() && earlier.is_none();
        if is_new {
            tx.put(&notification)?;
        }
        Ok(is_new)
    });
    Ok(is_new.await?.then_some(notification))
}

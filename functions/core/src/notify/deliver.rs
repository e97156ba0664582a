//! From an event to inboxes and sockets.

use aws_lambda_events::eventbridge::EventBridgeEvent;
use futures::{future::join_all, join};
use parlor_platform::{Context, Result, store::Record};
use serde::Serialize;

use super::{
    filing::file_all,
    inbox::forget,
    news::News,
    notification::Notification,
    view::{NotificationView, Words},
};
use crate::{
    area::Pusher,
    players,
    realtime::{Push, push},
};

/// These share one time limit, and each may need a TLS handshake, which is slow on a small function.
const PUSHES_AT_ONCE: usize = 25;

#[derive(Serialize, utoipa::ToSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
#[schema(as = InboxPush)]
pub(super) enum Message {
    /// Something reached the player's inbox.
    Notification { notification: NotificationView },
}

pub(super) async fn deliver(
    ctx: Context,
    EventBridgeEvent { detail, .. }: EventBridgeEvent,
    words: Words,
    pushers: Vec<Pusher>,
) -> Result<()> {
    let news = News::all_for(&detail, &words.notifiers)?;
    let pushes: Vec<_> = pushers.iter().map(|pusher| pusher(&ctx, &detail)).collect();
    let (notified, pushed) = join!(notify(&ctx, news, &words), join_all(pushes));
    for error in pushed.into_iter().filter_map(Result::err) {
        tracing::warn!(%error, "pushes were not sent");
    }
    notified
}

/// Serves everyone it can before it reports a failure. The retry skips those who were served.
///
/// It files first and then looks for deleted players, because a write that is guarded by the
/// profile is a transaction, at four times the price. A deletion that begins after that look
/// empties the inbox itself.
pub(super) async fn notify(ctx: &Context, news: Vec<News>, words: &Words) -> Result<()> {
    let news = without_needless_reminders(ctx, news, words).await?;
    let filed = file_all(ctx, &news, &words.notifiers).await?;
    let notifications: Vec<_> = news.into_iter().map(|it| it.notification).collect();

    let concerned = notifications.iter().flat_map(|it| it.other.iter().chain([&it.uid]));
    let names = players::names(ctx, concerned.cloned().collect()).await?;
    let (mut readers, mut views, mut outcome) = (Vec::new(), Vec::new(), Ok(()));
    for (notification, is_new) in notifications.into_iter().zip(filed) {
        let uid = notification.uid.clone();
        if !names.has(&uid) {
            outcome = outcome.and(forget(ctx, &uid).await);
        } else if names.is_from_earlier_account(&uid, notification.time) {
            outcome = outcome.and(withdraw(ctx, &notification).await);
        } else if let Ok(true) = is_new
            && let Some(view) = NotificationView::new(notification, &names, &words.notifiers)
        {
            readers.push(uid);
            views.push(view);
        }
        outcome = outcome.and(is_new.map(drop));
    }
    words.caption(ctx, views.iter_mut()).await;
    let pushes = readers.iter().zip(views);
    let mut pushes: Vec<_> = pushes
        .map(|(uid, notification)| Push::new(uid, Message::Notification { notification }))
        .collect();
    while !pushes.is_empty() {
        let rest = pushes.split_off(PUSHES_AT_ONCE.min(pushes.len()));
        push(ctx, pushes).await;
        pushes = rest;
    }
    outcome
}

/// An event may come after its player has done what it reminds them of.
async fn without_needless_reminders(
    ctx: &Context,
    all: Vec<News>,
    words: &Words,
) -> Result<Vec<News>> {
    let mut needed = Vec::new();
    for news in all {
        let is_reminder = news.notification.is_reminder(&words.notifiers);
        if !is_reminder || news.notification.is_pending(ctx, &words.notifiers).await? {
            needed.push(news);
        }
    }
    Ok(needed)
}

async fn withdraw(ctx: &Context, notification: &Notification) -> Result<()> {
    ctx.commit(async |tx| tx.delete_at::<Notification>(notification.key()).await.map(drop)).await
}

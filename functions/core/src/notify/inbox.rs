//! Reading the inbox.

use axum::{
    Json,
    extract::{Path, State},
};
use futures::try_join;
use parlor_platform::{
    Context, Error, Result,
    http::{Params, Routes},
    store::{Page, Paging},
};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use super::{
    allowance::Allowance,
    notification::Notification,
    topic::Topic,
    unread::{self, ReadMark},
    view::{NotificationView, Words},
};
use crate::{
    area::ExportPart,
    mute::Mute,
    players::{self, Caller, ExistingCaller},
};

pub(super) fn routes(words: Words) -> Routes {
    OpenApiRouter::new()
        .routes(routes!(list_notifications))
        .routes(routes!(read_notification))
        .routes(routes!(read_all_notifications))
        .with_state(words)
}

async fn views(
    ctx: &Context,
    notifications: Vec<Notification>,
    words: &Words,
) -> Result<Vec<NotificationView>> {
    let others = notifications.iter().filter_map(|notification| notification.other.clone());
    let names = players::names(ctx, others.collect()).await?;
    let mut views: Vec<_> = (notifications.into_iter())
        .filter_map(|it| NotificationView::new(it, &names, &words.notifiers))
        .collect();
    words.caption(ctx, views.iter_mut()).await;
    Ok(views)
}

async fn page(
    ctx: &Context,
    uid: &PlayerId,
    mark: Option<&ReadMark>,
    paging: Paging,
    words: &Words,
) -> Result<Page<NotificationView>> {
    let inbox = ctx.query::<Notification>(Notification::inbox_of(uid));
    let Page { items, cursor } = (inbox.reversed().page(&paging).await?)
        .map(|it| Notification { is_read: unread::is_read(&it, mark), ..it });
    Ok(Page { items: views(ctx, items, words).await?, cursor })
}

fn no_such_notification() -> Error {
    Error::not_found("There is no such notification.")
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Unread {
    /// How many of the newest 100 notifications are unread.
    unread_count: usize,
}

#[derive(Serialize, ToSchema)]
struct InboxPage {
    #[serde(flatten)]
    page: Page<NotificationView>,
    #[serde(flatten)]
    unread: Unread,
}

/// The caller's notifications of the last 90 days, newest first.
#[utoipa::path(get, path = "/api/me/notifications", tag = "Players", params(Paging),
    responses((status = 200, description = "A page of the inbox", body = InboxPage)))]
async fn list_notifications(
    State(words): State<Words>,
    ctx: Context,
    ExistingCaller(Caller { uid, .. }): ExistingCaller,
    Params(paging): Params<Paging>,
) -> Result<Json<InboxPage>> {
    let mark = ReadMark::of(&ctx, &uid).await?;
    let (page, unread_count) = try_join!(
        page(&ctx, &uid, mark.as_ref(), paging, &words),
        unread::count(&ctx, &uid, mark.as_ref())
    )?;
    Ok(Json(InboxPage { page, unread: Unread { unread_count } }))
}

/// Marks a notification as read.
#[utoipa::path(post, path = "/api/me/notifications/{id}/read", tag = "Players", params(("id" = String, Path)),
    responses((status = 200, description = "The notification", body = NotificationView)))]
async fn read_notification(
    State(words): State<Words>,
    ctx: Context,
    ExistingCaller(caller): ExistingCaller,
    Path(id): Path<String>,
) -> Result<Json<NotificationView>> {
    let notification = ctx.commit(async |tx| {
        let found = tx.load::<Notification>(Notification::key_of(&caller.uid, &id)).await?;
        let notification =
            Notification { is_read: true, ..found.ok_or_else(no_such_notification)? };
        tx.put(&notification)?;
        Ok(notification)
    });
    let mut read = views(&ctx, vec![notification.await?], &words).await?;
    read.pop().map(Json).ok_or_else(no_such_notification)
}

/// Marks the whole inbox as read.
#[utoipa::path(post, path = "/api/me/notifications/read", tag = "Players",
    responses((status = 200, description = "Nothing is unread", body = Unread)))]
async fn read_all_notifications(ctx: Context, caller: Caller) -> Result<Json<Unread>> {
    ctx.commit(async |tx| {
        try_join!(players::require(&tx, &caller), ReadMark::set(&tx, &caller.uid))
    })
    .await?;
    Ok(Json(Unread { unread_count: 0 }))
}

/// A player's notifications, newest first.
#[derive(Serialize, ToSchema)]
pub(super) struct Inbox(pub Vec<NotificationView>);

pub(super) async fn export(
    ctx: &Context,
    uid: &PlayerId,
    part: &mut ExportPart,
    words: Words,
) -> Result<Inbox> {
    let mark = ReadMark::of(ctx, uid).await?;
    let read = |paging| page(ctx, uid, mark.as_ref(), paging, &words);
    let mut views = part.list("notifications", 100, read).await?;
    if part.is_for_operator {
        // An invite's code would let an operator into a lobby that they were not invited to.
        for about in views.iter_mut().filter_map(|view| view.about.as_object_mut()) {
            about.remove("code");
        }
    }
    Ok(Inbox(views))
}

/// Empties a player's inbox, and erases what decided who reaches it.
pub(super) async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.delete_all::<Allowance>(&Allowance::partition(uid)).await?;
    ctx.delete_all::<Topic>(&Topic::partition(uid)).await?;
    ctx.delete_all::<Mute>(&Mute::partition(uid)).await?;
    ctx.delete_all::<Notification>(&Notification::inbox_of(uid)).await?;
    ctx.delete_all::<ReadMark>(&ReadMark::key_of(uid).pk).await
}

//! Reading the inbox.

use axum::{Json, extract::Path};
use chrono::{DateTime, Utc};
use parlor_platform::{
    Context, Error, Result,
    http::Params,
    store::{Key, Page, Paging},
};
use parlor_rules::PlayerId;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    notification::{News, Notification},
    wording::words,
};
use crate::players::{self, Caller, Names};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NotificationView {
    id: String,
    r#type: NotificationType,
    title: &'static str,
    message: String,
    is_read: bool,
    timestamp: DateTime<Utc>,
    #[serde(flatten)]
    #[schema(inline)]
    about: About,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum NotificationType {
    MatchStarted,
    MatchFinished,
    BoardEntry,
    BoardFull,
    Winnings,
    Refund,
    YourTurn,
    PuzzleCompleted,
}

/// What a notification concerns. Each type has only some of these.
#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct About {
    #[serde(skip_serializing_if = "Option::is_none")]
    match_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    amount_cents: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle_id: Option<String>,
}

impl NotificationView {
    pub(super) fn new(notification: Notification, names: &Names) -> Self {
        use NotificationType as Type;
        let (title, message) =
            words(&notification.news, notification.other.as_ref().map(|uid| names.of(uid)));
        let a_match = |id| About { match_id: Some(id), ..About::default() };
        let a_puzzle = |id| About { puzzle_id: Some(id), ..About::default() };
        let a_board = |id, game_id, amount_cents| About {
            board_id: Some(id),
            game_id: Some(game_id),
            amount_cents,
            ..About::default()
        };
        let (r#type, about) = match notification.news {
            News::MatchStarted { match_id } => (Type::MatchStarted, a_match(match_id)),
            News::MatchFinished { match_id, .. } => (Type::MatchFinished, a_match(match_id)),
            News::BoardEntry { board_id, game_id, amount_cents, .. } => {
                (Type::BoardEntry, a_board(board_id, game_id, Some(amount_cents)))
            }
            News::BoardFull { board_id, game_id } => {
                (Type::BoardFull, a_board(board_id, game_id, None))
            }
            News::Winnings { board_id, game_id, period, amount_cents } => (
                Type::Winnings,
                About { period: Some(period), ..a_board(board_id, game_id, Some(amount_cents)) },
            ),
            News::Refund { board_id, game_id, amount_cents } => {
                (Type::Refund, a_board(board_id, game_id, Some(amount_cents)))
            }
            News::YourTurn { puzzle_id } => (Type::YourTurn, a_puzzle(puzzle_id)),
            News::PuzzleCompleted { puzzle_id, .. } => (Type::PuzzleCompleted, a_puzzle(puzzle_id)),
        };
        Self {
            id: notification.id,
            r#type,
            title,
            message,
            is_read: notification.is_read,
            timestamp: notification.time,
            about,
        }
    }
}

async fn names_in(ctx: &Context, notifications: &[Notification]) -> Result<Names> {
    players::names(
        ctx,
        notifications.iter().filter_map(|notification| notification.other.clone()).collect(),
    )
    .await
}

/// The caller's notifications of the last 90 days, newest first.
#[utoipa::path(get, path = "/api/me/notifications", tag = "Players", params(Paging),
    responses((status = 200, description = "A page of the inbox", body = Page<NotificationView>)))]
pub async fn list_notifications(
    ctx: Context,
    caller: Caller,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<NotificationView>>> {
    let page = ctx
        .query::<Notification>(Notification::inbox_of(&caller.uid))
        .reversed()
        .page(&paging)
        .await?;
    let names = names_in(&ctx, &page.items).await?;
    Ok(Json(page.map(|notification| NotificationView::new(notification, &names))))
}

/// Marks a notification as read.
#[utoipa::path(post, path = "/api/me/notifications/{id}/read", tag = "Players", params(("id" = String, Path)),
    responses((status = 200, description = "The notification", body = NotificationView)))]
pub async fn read_notification(
    ctx: Context,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<Json<NotificationView>> {
    let notification = ctx.commit(async |tx| {
        let found =
            tx.load::<Notification>(Key::new(Notification::inbox_of(&caller.uid), &id)).await?;
        let notification = Notification {
            is_read: true,
            ..found.ok_or_else(|| Error::not_found("There is no such notification."))?
        };
        tx.put(&notification)?;
        Ok(notification)
    });
    let notification = notification.await?;
    let names = names_in(&ctx, std::slice::from_ref(&notification)).await?;
    Ok(Json(NotificationView::new(notification, &names)))
}

/// A player's whole inbox.
pub async fn export(ctx: &Context, uid: &PlayerId) -> Result<Vec<NotificationView>> {
    let notifications =
        ctx.query::<Notification>(Notification::inbox_of(uid)).reversed().all().await?;
    let names = names_in(ctx, &notifications).await?;
    Ok(notifications
        .into_iter()
        .map(|notification| NotificationView::new(notification, &names))
        .collect())
}

/// Empties a player's inbox.
pub async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.delete_all::<Notification>(&Notification::inbox_of(uid)).await
}

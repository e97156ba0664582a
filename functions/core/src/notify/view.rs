//! A notification as its player sees it.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use parlor_platform::Context;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::notification::Notification;
use crate::{
    area::{Captions, Notifier, Wording},
    players::Names,
};

/// What an app's areas say of notifications.
#[derive(Clone)]
pub(super) struct Words {
    pub notifiers: Arc<[Notifier]>,
    pub captions: Captions,
}

impl Words {
    pub(super) async fn caption<'a>(
        &self,
        ctx: &Context,
        views: impl Iterator<Item = &'a mut NotificationView>,
    ) {
        self.captions.add(ctx, views.map(|view| &mut view.about).collect()).await;
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct NotificationView {
    pub(super) id: String,
    pub(super) r#type: NotificationType,
    pub(super) title: &'static str,
    pub(super) message: String,
    is_read: bool,
    timestamp: DateTime<Utc>,
    #[serde(flatten)]
    #[schema(value_type = NotificationAbout)]
    pub(super) about: Value,
}

/// What a notification concerns. Each type has only some of these fields.
#[derive(ToSchema)]
struct NotificationAbout {}

#[derive(Serialize, ToSchema)]
pub(super) struct NotificationType(pub String);

impl NotificationView {
    /// `None` for a type that no area knows, which a later release may have filed.
    pub(super) fn new(
        notification: Notification,
        names: &Names,
        notifiers: &[Notifier],
    ) -> Option<Self> {
        let Notification { id, time, is_read, other, content, .. } = notification;
        let other = other.as_ref().map(|uid| names.of(uid));
        let Wording { title, message, about } =
            notifiers.iter().find_map(|notifier| (notifier.wording)(&content, other))?;
        let r#type = NotificationType(content["type"].as_str()?.to_owned());
        Some(Self { id, r#type, title, message, is_read, timestamp: time, about })
    }
}

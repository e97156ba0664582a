//! One message to one device, in FCM's HTTP v1 API.

use std::{collections::BTreeMap, time::Duration};

use parlor_platform::{Context, Result, Time};
use serde_json::{Value, json};

use super::{
    access::{self, Access},
    answer::Answer,
    outcome::{Outcome, is_access_refused},
};
use crate::notify::{devices::mistaken_for, view::NotificationView};

const GOOGLE: &str = "https://fcm.googleapis.com";
/// Google asks for ten seconds at least, which is how long its own calls may take.
const TIMEOUT: Duration = Duration::from_secs(12);
/// The most that [`send`] takes.
pub(super) const LONGEST_SEND: Duration = access::TIMEOUT.saturating_add(TIMEOUT);
/// FCM refuses a longer time to live.
const LONGEST_TTL_SECONDS: i64 = 28 * 24 * 3600;

pub(super) struct Message<'a> {
    pub notification: &'a NotificationView,
    /// It replaces an earlier message that has the same. 32 hexadecimal digits suit every platform.
    pub tag: Option<&'a str>,
    /// From when it is of no use, and so is not delivered.
    pub expires_at: Time,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Delivery,
    Validation,
}

pub(super) async fn send(ctx: &Context, token: &str, message: &Message<'_>) -> Outcome {
    // Release 0.2.0 registered these.
    match mistaken_for(token) {
        Some(mistake) => Outcome::DeadToken(mistake),
        None => ask(ctx, token, message, Purpose::Delivery).await,
    }
}

/// Has FCM check a message to a made-up token, and send nothing. It is up if it minds only the token.
pub(super) async fn probe(ctx: &Context, message: &Message<'_>) -> bool {
    let token = format!("parlor-probe-{}", ctx.new_id());
    !matches!(ask(ctx, &token, message, Purpose::Validation).await, Outcome::Failed(_))
}

async fn ask(ctx: &Context, token: &str, message: &Message<'_>, purpose: Purpose) -> Outcome {
    match post(ctx, token, message, purpose).await {
        Ok(answer) => {
            if is_access_refused(&answer) {
                Access::discard(ctx).await;
            }
            Outcome::of(&answer, token, ctx.wall_time())
        }
        Err(error) => Outcome::unanswered(error.to_string()),
    }
}

async fn post(
    ctx: &Context,
    token: &str,
    message: &Message<'_>,
    purpose: Purpose,
) -> Result<Answer> {
    let access = Access::current(ctx).await?;
    let origin = ctx.setting("FCM_URL").unwrap_or(GOOGLE).trim_end_matches('/');
    let url = format!("{origin}/v1/projects/{}/messages:send", access.project_id);
    let mut body = json!({"message": message.to_json(token, ctx.now())});
    if purpose == Purpose::Validation {
        body["validate_only"] = true.into();
    }
    Answer::to(ctx.http()?.post(url).bearer_auth(&access.token).timeout(TIMEOUT).json(&body)).await
}

impl Message<'_> {
    fn to_json(&self, token: &str, now: Time) -> Value {
        let NotificationView { id, title, message, .. } = self.notification;
        let ttl = (self.expires_at - now).num_seconds().clamp(0, LONGEST_TTL_SECONDS);
        // Without a tag of its own, a message still replaces the copy that a lost answer leads to.
        let tag = self.tag.unwrap_or(id);
        let mut json = json!({
            "token": token,
            "notification": {"title": title, "body": message},
            "data": data(self.notification),
            "android": {
                "priority": "high",
                "ttl": format!("{ttl}s"),
                "notification": {"tag": tag, "sound": "default"},
            },
            "apns": {
                "headers": {
                    "apns-collapse-id": tag,
                    "apns-expiration": self.expires_at.timestamp().to_string(),
                },
                "payload": {"aps": {"sound": "default"}},
            },
            "webpush": {"headers": {"TTL": ttl.to_string()}, "notification": {"tag": tag}},
        });
        if let Some(tag) = self.tag {
            // Google says that FCM collapses all of an app's waiting notifications, whatever this
            // key. Either way, no earlier message of this tag is left waiting.
            json["android"]["collapse_key"] = tag.into();
            json["webpush"]["headers"]["Topic"] = tag.into();
        }
        json
    }
}

/// FCM takes only strings.
fn data(notification: &NotificationView) -> BTreeMap<&str, String> {
    let fields = notification.about.as_object().into_iter().flatten();
    let about = fields.filter(|(_, value)| !value.is_null()).map(|(name, value)| {
        (name.as_str(), value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    });
    let own =
        [("type", notification.r#type.0.clone()), ("notificationId", notification.id.clone())];
    about.chain(own).collect()
}

//! One message to one device, in FCM's HTTP v1 API.

use std::{collections::BTreeMap, time::Duration};

use chrono::TimeDelta;
use parlor_platform::{Context, Result, Time};
use serde_json::{Value, json};

use super::{
    access::{self, Access},
    answer::Answer,
};
use crate::notify::view::NotificationView;

const GOOGLE: &str = "https://fcm.googleapis.com";
/// Google asks for ten seconds at least, which is how long its own calls may take.
const TIMEOUT: Duration = Duration::from_secs(12);
/// The most that [`send`] takes.
pub const LONGEST_SEND: Duration = access::TIMEOUT.saturating_add(TIMEOUT);
/// What Google asks for after a 429 that has no `Retry-After`.
const QUOTA_WAIT: TimeDelta = TimeDelta::minutes(1);

/// What became of a message.
pub enum Outcome {
    Sent,
    /// The app is gone from the device, or the token never was one.
    DeadToken,
    /// The token is another Firebase project's. It is kept, since the fault may be in the credentials.
    ForeignToken,
    /// Sending it again would not help.
    Refused(String),
    /// It may be sent again, but not before `wait` is over.
    Failed {
        cause: String,
        wait: TimeDelta,
    },
}

/// On the screen, a message replaces an earlier one that has the same `tag`.
pub async fn send(
    ctx: &Context,
    token: &str,
    tag: &str,
    notification: &NotificationView,
) -> Outcome {
    match post(ctx, message(token, tag, notification)).await {
        Ok(answer) if is_access_refused(&answer) => {
            Access::discard(ctx).await;
            Outcome::Failed { cause: answer.to_string(), wait: TimeDelta::zero() }
        }
        Ok(answer) => outcome(&answer, ctx.wall_time()),
        Err(error) => Outcome::Failed { cause: error.to_string(), wait: TimeDelta::zero() },
    }
}

async fn post(ctx: &Context, message: Value) -> Result<Answer> {
    let access = Access::current(ctx).await?;
    let origin = ctx.setting("FCM_URL").unwrap_or(GOOGLE).trim_end_matches('/');
    let url = format!("{origin}/v1/projects/{}/messages:send", access.project_id);
    let request = ctx.http()?.post(url).bearer_auth(&access.token).timeout(TIMEOUT);
    Answer::to(request.json(&json!({"message": message}))).await
}

fn message(token: &str, tag: &str, notification: &NotificationView) -> Value {
    let NotificationView { title, message, .. } = notification;
    json!({
        "token": token,
        "notification": {"title": title, "body": message},
        "data": data(notification),
        "android": {"priority": "high", "notification": {"tag": tag, "sound": "default"}},
        "apns": {"headers": {"apns-collapse-id": tag}, "payload": {"aps": {"sound": "default"}}},
        "webpush": {"notification": {"tag": tag}},
    })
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

/// A 401 with a code of FCM's is about the project's key for Apple or for web push instead.
fn is_access_refused(answer: &Answer) -> bool {
    answer.status == 401 && error_code(answer).is_none()
}

/// A status alone never condemns a token: a wrong address gives 404, and a bad message 400.
fn outcome(answer: &Answer, now: Time) -> Outcome {
    let failed = |usual_wait| Outcome::Failed {
        cause: answer.to_string(),
        wait: answer.retry_after(now).unwrap_or(usual_wait),
    };
    match (answer.status.as_u16(), error_code(answer)) {
        (200, _) if answer.body["name"].is_string() => Outcome::Sent,
        (404, Some("UNREGISTERED")) => Outcome::DeadToken,
        (400, _) if blames_token(answer) => Outcome::DeadToken,
        (403, Some("SENDER_ID_MISMATCH")) => Outcome::ForeignToken,
        (429, _) => failed(QUOTA_WAIT),
        (500.., _) => failed(TimeDelta::zero()),
        _ => Outcome::Refused(answer.to_string()),
    }
}

/// `details` names the field if it names any. Otherwise a bad token has the same code as a message
/// that is too large, and only the words differ.
fn blames_token(answer: &Answer) -> bool {
    match detail(answer, "google.rpc.BadRequest").and_then(|it| it["fieldViolations"].as_array()) {
        Some(violations) => violations.iter().any(|it| it["field"] == "message.token"),
        None => {
            let words = answer.body["error"]["message"].as_str().unwrap_or_default();
            error_code(answer) == Some("INVALID_ARGUMENT") && words.contains("registration token")
        }
    }
}

fn error_code(answer: &Answer) -> Option<&str> {
    detail(answer, "google.firebase.fcm.v1.FcmError")?["errorCode"].as_str()
}

fn detail<'a>(answer: &'a Answer, name: &str) -> Option<&'a Value> {
    let url = format!("type.googleapis.com/{name}");
    answer.body["error"]["details"].as_array()?.iter().find(|detail| detail["@type"] == url)
}

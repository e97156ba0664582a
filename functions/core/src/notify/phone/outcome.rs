//! What FCM's answer, and Apple's inside it, say of a message and its token.

use chrono::TimeDelta;
use parlor_platform::Time;
use serde_json::Value;

use super::answer::Answer;

/// What Google asks for after a 429 that has no `Retry-After`.
const QUOTA_WAIT: TimeDelta = TimeDelta::minutes(1);

/// What became of a message.
pub(super) enum Outcome {
    Sent,
    /// The app is gone from the device, or the token never was one. It holds the reason.
    DeadToken(&'static str),
    Failed(Failure),
}

/// A failure that may be the token's, and may be everybody's.
pub(super) struct Failure {
    /// For the log. It never holds the token.
    pub cause: String,
    /// How long to wait, if sending it again may help.
    pub retry_after: Option<TimeDelta>,
    /// Whether a working phone's owner can bring it about, with a flood or an app of their own.
    pub can_be_provoked: bool,
    /// Whether Apple or a web push service refused the project's key. Other phones then still ring.
    pub is_key_refused: bool,
}

impl Outcome {
    /// No answer came, or no access token.
    pub(super) fn unanswered(cause: String) -> Self {
        let retry_after = Some(TimeDelta::zero());
        Self::Failed(Failure { cause, retry_after, can_be_provoked: false, is_key_refused: false })
    }

    pub(super) fn of(answer: &Answer, token: &str, now: Time) -> Self {
        if answer.status == 200 && answer.body["name"].is_string() {
            return Self::Sent;
        }
        if let Some(reason) = why_dead(answer) {
            return Self::DeadToken(reason);
        }
        let usual_wait = match answer.status.as_u16() {
            429 => Some(QUOTA_WAIT),
            500.. => Some(TimeDelta::zero()),
            _ => is_access_refused(answer).then(TimeDelta::zero),
        };
        let codes = error_code(answer).into_iter().chain(apples_reason(answer));
        Self::Failed(Failure {
            cause: format!("{} {:?}", answer.without(token), Vec::from_iter(codes)),
            retry_after: usual_wait.map(|usual| answer.retry_after(now).unwrap_or(usual)),
            can_be_provoked: matches!(answer.status.as_u16(), 400 | 429),
            is_key_refused: answer.status == 401 && !is_access_refused(answer),
        })
    }
}

/// A 401 with a code of FCM's is about the project's key for Apple or for web push instead.
pub(super) fn is_access_refused(answer: &Answer) -> bool {
    answer.status == 401 && error_code(answer).is_none()
}

/// A status alone never condemns a token: a wrong address gives 404, and a bad message 400.
fn why_dead(answer: &Answer) -> Option<&'static str> {
    let is_retired = apples_verdict(answer).is_some_and(|it| it["statusCode"] == 410)
        || matches!(apples_reason(answer), Some("Unregistered" | "ExpiredToken"))
        || words(answer).contains("APNs device token is disabled");
    if is_retired {
        Some("retired by Apple")
    } else if answer.status == 404 && error_code(answer) == Some("UNREGISTERED") {
        Some("unregistered")
    } else if apples_verdict(answer).is_some() {
        // `BadDeviceToken` and `DeviceTokenNotForTopic` are also what a good token gets under the
        // wrong environment or bundle id, and FCM may blame the token for them.
        None
    } else {
        (answer.status == 400 && blames_token(answer)).then_some("not an FCM token")
    }
}

/// `details` names the field if it names any. Otherwise a bad token has the same code as a message
/// that is too large, and only the words differ.
fn blames_token(answer: &Answer) -> bool {
    match detail(answer, "google.rpc.BadRequest").and_then(|it| it["fieldViolations"].as_array()) {
        Some(violations) => violations.iter().any(|it| it["field"] == "message.token"),
        None => {
            error_code(answer) == Some("INVALID_ARGUMENT")
                && words(answer).contains("registration token")
        }
    }
}

fn words(answer: &Answer) -> &str {
    answer.body["error"]["message"].as_str().unwrap_or_default()
}

fn error_code(answer: &Answer) -> Option<&str> {
    detail(answer, "google.firebase.fcm.v1.FcmError")?["errorCode"].as_str()
}

fn apples_verdict(answer: &Answer) -> Option<&Value> {
    detail(answer, "google.firebase.fcm.v1.ApnsError")
}

fn apples_reason(answer: &Answer) -> Option<&str> {
    apples_verdict(answer)?["reason"].as_str()
}

fn detail<'a>(answer: &'a Answer, name: &str) -> Option<&'a Value> {
    let url = format!("type.googleapis.com/{name}");
    answer.body["error"]["details"].as_array()?.iter().find(|detail| detail["@type"] == url)
}

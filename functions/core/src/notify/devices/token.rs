//! Telling what an app has taken for an FCM registration token, and is none.
//!
//! Google promises no format, so this knows the usual mistakes and lets all else pass.

use parlor_platform::{Error, Result};

/// Today's tokens have under 200 characters, but Google promises no length.
const LONGEST: usize = 4096;
const SHORTEST_APNS: usize = 64;
const BASE64_APNS: usize = 44;
/// What apps' languages make of a value that is missing, or was not awaited.
const ACCIDENTS: [&str; 6] = ["null", "undefined", "[object ", "(null)", "nil", "None"];

pub(super) fn check(token: &str) -> Result<()> {
    let is_in_size = (1..=LONGEST).contains(&token.len());
    if is_in_size && let Some(mistake) = mistaken_for(token) {
        return Err(Error::invalid(format!(
            "`token` is {mistake}, which Firebase Cloud Messaging (FCM) does not take. Register the \
             FCM token: `await getToken(messaging)` on the web, `await messaging().getToken()` from \
             @react-native-firebase/messaging in React Native and Expo, `Messaging.messaging().token()` \
             on iOS, or `FirebaseMessaging.getInstance().getToken()` on Android."
        )));
    }
    if is_in_size && token.bytes().all(|it| it.is_ascii_graphic()) {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "`token` must be a registration token: 1 to {LONGEST} ASCII characters, with no spaces."
    )))
}

/// What `token` is, if it is plainly not FCM's.
pub(crate) fn mistaken_for(token: &str) -> Option<&'static str> {
    let token = token.trim_matches(['"', '\'']);
    let lower = token.to_ascii_lowercase();
    if is_from_apple(&lower) {
        Some("an APNs device token")
    } else if lower.contains("exponentpushtoken[") || lower.contains("expopushtoken[") {
        Some("an Expo push token")
    } else if token.contains("://") || token.contains("\"endpoint\"") {
        Some("a web push subscription or a URL")
    } else if token.starts_with('{') || token.starts_with("Optional(") {
        Some("a whole object")
    } else if lower.starts_with("amzn1.adm-registration.") || lower.starts_with("arn:aws") {
        Some("an Amazon push address")
    } else if token.starts_with("eyJ") && token.matches('.').count() == 2 {
        Some("a sign-in token")
    } else if ACCIDENTS.iter().any(|it| token.split_inclusive(' ').next() == Some(it)) {
        Some("a missing value")
    } else {
        None
    }
}

/// Its bytes in hexadecimal or base64, or as iOS prints them.
fn is_from_apple(token: &str) -> bool {
    let digits = token.trim_start_matches("0x").replace([' ', '<', '>', '-'], "");
    let is_hex = digits.len() >= SHORTEST_APNS && digits.bytes().all(|it| it.is_ascii_hexdigit());
    let is_base64 = token.len() == BASE64_APNS && token.ends_with('=');
    is_hex || is_base64 || token.contains("bytes = 0x") || digits == "32bytes"
}

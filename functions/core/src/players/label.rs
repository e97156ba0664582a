//! What a session or a passkey is called in its player's lists.

use axum::http::{HeaderMap, header};

use super::name::DisplayName;

/// A word of a User-Agent, and what it shows. Browsers also name those that they imitate, so the first wins.
type Signs = &'static [(&'static str, &'static str)];

const BROWSERS: Signs = &[
    ("Edg", "Edge"),
    ("OPR/", "Opera"),
    ("SamsungBrowser/", "Samsung Internet"),
    ("Firefox/", "Firefox"),
    ("FxiOS/", "Firefox"),
    ("CriOS/", "Chrome"),
    ("Chrome/", "Chrome"),
    ("Safari/", "Safari"),
];
const SYSTEMS: Signs = &[
    ("iPhone", "iPhone"),
    ("iPad", "iPad"),
    ("Android", "Android"),
    ("Windows", "Windows"),
    ("CrOS", "Chromebook"),
    ("Macintosh", "Mac"),
    ("Linux", "Linux"),
];

/// The label that was given, or else one such as "Safari on iPhone". Nothing else of the User-Agent is kept.
pub(crate) fn label(given: Option<DisplayName>, headers: &HeaderMap) -> String {
    let agent = headers.get(header::USER_AGENT).and_then(|agent| agent.to_str().ok());
    let find = |signs: Signs| {
        signs.iter().find(|(sign, _)| agent.is_some_and(|it| it.contains(sign))).map(|it| it.1)
    };
    match (given, find(BROWSERS), find(SYSTEMS)) {
        (Some(given), ..) => given.into(),
        (None, Some(browser), Some(system)) => format!("{browser} on {system}"),
        (None, browser, system) => browser.or(system).unwrap_or("Unknown device").to_owned(),
    }
}

//! Keeping text that may quote a request short.

use std::fmt::Display;

const GAP: &str = "…";

/// `text` in at most `bytes`. The middle goes, since a sentence names its subject first and often
/// says last what was wanted.
pub(crate) fn excerpt(text: impl Display, bytes: usize) -> String {
    let text = text.to_string();
    if text.len() <= bytes {
        return text;
    }
    let half = (bytes - GAP.len()) / 2;
    let start = &text[..text.floor_char_boundary(half)];
    let end = &text[text.ceil_char_boundary(text.len() - half)..];
    format!("{start}{GAP}{end}")
}

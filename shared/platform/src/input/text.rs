use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Error, Result};

/// Decodes a JSON body from UTF-8 or UTF-16, without its byte-order mark.
///
/// JSON starts with an ASCII character, so a zero in the first two bytes gives UTF-16 away. A
/// legacy code page cannot be told from another, and is refused rather than guessed at.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [0, _, ..] => (UTF_16BE, 0),
        [_, 0, ..] => (UTF_16LE, 0),
        _ => (UTF_8, 0),
    });
    encoding
        .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
        .ok_or_else(|| Error::invalid("The body is in an unknown text encoding. Send it as UTF-8."))
}

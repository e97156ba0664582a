//! Which texts may be uids.

use parlor_rules::PlayerId;

use super::oidc::Person;

/// The uid for `text`, if it is safe in keys, paths and the comma-separated owners of a draw.
/// Otherwise the rest of a sentence that starts with its field's name.
pub fn checked_uid(text: &str) -> Result<PlayerId, String> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:|@+=".contains(&byte);
    let is_dot_segment = matches!(text, "." | "..");
    if (1..=128).contains(&text.len()) && text.bytes().all(is_plain) && !is_dot_segment {
        return Ok(PlayerId::new(text));
    }
    Err("must be 1 to 128 ASCII letters, digits or any of - _ . : | @ + =".to_owned())
}

/// The uid that the person's own app knows them by.
pub(super) fn native_uid(person: &Person) -> Option<PlayerId> {
    checked_uid(&person.subject).ok().filter(|_| person.is_of_primary_issuer)
}

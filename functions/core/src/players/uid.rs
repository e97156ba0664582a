//! Which texts may be uids.

use parlor_rules::PlayerId;

use super::oidc::Person;

/// What a uid may look like, for messages.
const UID_FORM: &str = "1 to 128 ASCII letters, digits or any of - _ . : | @ + =";

/// The uid for `text`, if it is safe in keys, paths and the comma-separated owners of a draw.
pub(super) fn plain_uid(text: &str) -> Option<PlayerId> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:|@+=".contains(&byte);
    let is_dot_segment = matches!(text, "." | "..");
    ((1..=128).contains(&text.len()) && text.bytes().all(is_plain) && !is_dot_segment)
        .then(|| PlayerId::new(text))
}

/// The uid for `text`, or the rest of a sentence that starts with its field's name.
pub fn checked_uid(text: &str) -> Result<PlayerId, String> {
    plain_uid(text).ok_or_else(|| format!("must be {UID_FORM}"))
}

/// The uid that the person's own app knows them by.
pub(super) fn native_uid(person: &Person) -> Option<PlayerId> {
    plain_uid(&person.subject).filter(|_| person.is_of_primary_issuer)
}

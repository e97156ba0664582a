//! Logical ids, which follow from the names of tables and functions.

use parlor_platform::store::Table;

pub(super) fn logical_id(table: Table) -> String {
    pascal_case(table.0)
}

/// `RateMatch`, for `rate-match`, `RATE_MATCH` or `rate/{match}`.
pub(super) fn pascal_case(name: &str) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..].to_lowercase();
    let words = name.split(|it: char| !it.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(capitalised).collect()
}

//! An operator's own name for an adjustment, by which a repeat of it is recognised.

use parlor_platform::{Error, Result};

const LONGEST: usize = 200;

/// The `reference` of a request, without the spaces around it.
pub(crate) fn checked_reference(typed: &str) -> Result<&str> {
    let reference = typed.trim();
    if (1..=LONGEST).contains(&reference.chars().count()) && !reference.contains(char::is_control) {
        return Ok(reference);
    }
    Err(Error::invalid(format!(
        "`reference` must be 1 to {LONGEST} characters, with no control characters."
    )))
}

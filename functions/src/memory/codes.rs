//! This area's error codes, and the refusals that more than one route makes.

use parlor_platform::{Code, Error, Result, Status};

const MISSING_FIELDS: Code = Code::new("MISSING_FIELDS", Status::InvalidArgument);
pub const GAME_NOT_ACTIVE: Code = Code::new("GAME_NOT_ACTIVE", Status::FailedPrecondition);
pub const INVALID_CARDS: Code = Code::new("INVALID_CARDS", Status::InvalidArgument);
pub const CARD_ALREADY_MATCHED: Code =
    Code::new("CARD_ALREADY_MATCHED", Status::FailedPrecondition);
pub const OWN_INVITE: Code = Code::new("OWN_INVITE", Status::FailedPrecondition);
pub const NOT_YOUR_TURN: Code = Code::new("NOT_YOUR_TURN", Status::PermissionDenied);
pub const TURN_EXPIRED: Code = Code::new("TURN_EXPIRED", Status::PermissionDenied);
pub const INSUFFICIENT_FLIPS: Code = Code::new("INSUFFICIENT_FLIPS", Status::PermissionDenied);
pub const PUZZLE_NOT_FOUND: Code = Code::new("PUZZLE_NOT_FOUND", Status::NotFound);
pub const NO_COUPLE: Code = Code::new("NO_COUPLE", Status::NotFound);
pub const INVALID_CODE: Code = Code::new("INVALID_CODE", Status::NotFound);
pub const STALE_TURN: Code = Code::new("STALE_TURN", Status::Aborted);
pub const ALREADY_IN_COUPLE: Code = Code::new("ALREADY_IN_COUPLE", Status::AlreadyExists);

pub fn no_couple() -> Error {
    NO_COUPLE.because("You are not in a couple. Make an invite, or join with your partner's code.")
}

pub fn no_such_puzzle() -> Error {
    PUZZLE_NOT_FOUND.because("Your couple has no such puzzle. An id reads puzzle_YYYY-MM-DD.")
}

/// The trimmed values of named text fields, or one refusal that names all that are absent or blank.
pub fn required<'a, const N: usize>(
    fields: [(&str, &'a Option<String>); N],
) -> Result<[&'a str; N]> {
    let fields = fields.map(|(name, value)| (name, value.as_deref().unwrap_or_default().trim()));
    let missing: Vec<&str> =
        fields.iter().filter(|(_, value)| value.is_empty()).map(|(name, _)| *name).collect();
    if missing.is_empty() {
        return Ok(fields.map(|(_, value)| value));
    }
    let message = format!("The body must give `{}` as text.", missing.join("` and `"));
    Err(MISSING_FIELDS.because(message).with("fields", missing))
}

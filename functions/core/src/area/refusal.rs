//! The errors that an area can give, for the OpenAPI document.

use parlor_platform::Code;
use utoipa::ToSchema;

use super::schemas::{Describe, describe_inline};

/// A code, with or without details. A code that comes in several ways is listed once for each, and
/// the document promises a field only if all of them bring it.
#[derive(Clone, Copy)]
pub struct Refusal {
    pub(crate) code: Code,
    pub(crate) details: Option<Describe>,
}

impl Refusal {
    /// The code and a message, and nothing more.
    pub const fn of(code: Code) -> Self {
        Self { code, details: None }
    }

    /// The code, with a `Details` given to [`with_details`](parlor_platform::Error::with_details).
    pub const fn with<Details: ToSchema>(code: Code) -> Self {
        Self { code, details: Some(describe_inline::<Details>) }
    }
}

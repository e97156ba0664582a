//! Refusing an outside token.

use parlor_platform::{Code, Error};

pub(super) fn refused(reason: &str) -> Error {
    Code::UNAUTHENTICATED.because(format!("The token {reason}."))
}

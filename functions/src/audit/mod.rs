//! The operator's check of the books.

use parlor_platform::Function;

/// The functions of this area.
pub const FUNCTIONS: &[Function] = &[];

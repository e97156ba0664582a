//! The `parlor` command, and what a project's program and tests use of it.

pub mod commands;
#[cfg(feature = "built-in")]
pub mod generated;
pub mod host;
pub mod project;
pub mod typescript;

pub use parlor_tools::{check, client};

/// The deployment's template, and what the local host reads of one.
pub mod template {
    pub use parlor_host::template::*;

    /// The template of Parlor's own app.
    pub const TEMPLATE: &str = include_str!("../../../template.yaml");
}

//! The host and the platform under it.

mod commits;
mod lifecycle;

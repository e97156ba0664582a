//! A project that depends on Parlor: making one, and keeping its template up to date.

mod games;
#[cfg(feature = "built-in")]
mod new;
mod processor;
mod refresh;
mod sam_config;
mod template;

#[cfg(feature = "built-in")]
pub(crate) use new::create;
pub(crate) use refresh::check_stamp;
pub use refresh::{Refreshed, check, refresh, refresh_dropping_tables};

//! A project that depends on Parlor: making one, and keeping its template up to date.

mod create;
mod games;
mod manifest;
mod name;
mod processor;
mod refresh;
mod sam_config;
mod source;
mod template;

pub(crate) use create::create;
pub(crate) use refresh::check_stamp;
pub use refresh::{Refreshed, check, refresh};

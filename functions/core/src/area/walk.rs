//! Carrying an operator's decision about a player through to an area's items.

use futures::future::BoxFuture;
use parlor_platform::{Context, Result};
use parlor_rules::PlayerId;

type Step =
    for<'a> fn(&'a Context, &'a PlayerId, Option<String>) -> BoxFuture<'a, Result<Option<String>>>;

/// Work on one player's items, in steps that can be cut off and repeated.
#[derive(Clone, Copy)]
pub struct Walk {
    /// Its progress is stored under this, so no two may share it.
    pub name: &'static str,
    /// Does a bounded amount of work from a cursor, or from the start, and returns the next cursor
    /// if there is more. The decision may have been overtaken, so its commits load the profile.
    pub step: Step,
}

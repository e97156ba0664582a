//! An area's part in exporting, deleting, looking up and moderating a player.

use futures::future::BoxFuture;
use parlor_platform::{Context, Error, Result, store::Tx};
use parlor_rules::PlayerId;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;

use super::{
    export::ExportPart,
    schemas::{Describe, describe},
    walk::Walk,
};

/// Work on one player's data.
pub type Hook = for<'a> fn(&'a Context, &'a PlayerId) -> BoxFuture<'a, Result<()>>;
/// A check of one player, or work on their data, inside a commit.
pub type Guard = for<'a> fn(&'a Tx, &'a PlayerId) -> BoxFuture<'a, Result<()>>;
type Read = for<'a> fn(
    &'a Context,
    &'a PlayerId,
    &'a mut ExportPart,
) -> BoxFuture<'a, Result<Box<RawValue>>>;

/// What an area holds about a player.
#[derive(Clone, Copy)]
pub struct PersonalData {
    pub(crate) export: &'static [Section],
    pub(crate) overview: &'static [Section],
    pub(crate) prepare_deletion: Option<Hook>,
    pub(crate) guard_deletion: Option<Guard>,
    pub(crate) forfeit_excess: Option<Guard>,
    pub(crate) end_play: Option<Guard>,
    pub(crate) forget: Option<Hook>,
    pub(crate) on_suspension: Option<Walk>,
    pub(crate) on_rename: Option<Walk>,
}

impl PersonalData {
    /// How many matches of one area a commit of a deletion ends. A transaction holds a hundred items.
    pub const MATCHES_AT_ONCE: usize = 10;

    /// For an area whose items are about nobody, or expire within minutes.
    pub const NONE: Self = Self {
        export: &[],
        overview: &[],
        prepare_deletion: None,
        guard_deletion: None,
        forfeit_excess: None,
        end_play: None,
        forget: None,
        on_suspension: None,
        on_rename: None,
    };

    /// Data that is exported, and that `forget` erases once the player's profile is gone. `forget`
    /// is called until it has succeeded, so it must be safe to cut off and to repeat.
    pub const fn new(export: &'static [Section], forget: Hook) -> Self {
        Self { export, forget: Some(forget), ..Self::NONE }
    }

    /// Data that is exported, and that stays when its player is deleted.
    pub const fn outliving(export: &'static [Section]) -> Self {
        Self { export, ..Self::NONE }
    }

    /// Adds fields to the operator's view of a player. The `players` function reads them.
    pub const fn overview(self, overview: &'static [Section]) -> Self {
        Self { overview, ..self }
    }

    /// Lets the area refuse a deletion. `guard` runs in the commit that decides it, and again after
    /// every lost race.
    pub const fn guard_deletion(self, guard: Guard) -> Self {
        Self { guard_deletion: Some(guard), ..self }
    }

    /// Does beforehand whatever would make the guard slow.
    pub const fn prepare_deletion(self, prepare: Hook) -> Self {
        Self { prepare_deletion: Some(prepare), ..self }
    }

    /// Ends what a player has under way in the very commit that deletes them, so that they cannot
    /// play on however the rest is cut off.
    pub const fn end_play(self, end: Guard) -> Self {
        Self { end_play: Some(end), ..self }
    }

    /// For a player with more running matches than [`end_play`](Self::end_play) can take, forfeits
    /// some of the others. It runs after the guards, in one commit after another until it changes nothing.
    pub const fn forfeit_excess(self, forfeit: Guard) -> Self {
        Self { forfeit_excess: Some(forfeit), ..self }
    }

    /// Ends what a player has under way when they are suspended. It also runs when that is lifted.
    pub const fn on_suspension(self, walk: Walk) -> Self {
        Self { on_suspension: Some(walk), ..self }
    }

    /// Replaces the area's copies of a player's name when an operator changes it.
    pub const fn on_rename(self, walk: Walk) -> Self {
        Self { on_rename: Some(walk), ..self }
    }
}

/// One field of an answer that several areas fill.
#[derive(Clone, Copy)]
pub struct Section {
    pub(crate) field: &'static str,
    pub(crate) read: Read,
    pub(crate) describe: Describe,
}

impl Section {
    /// The field that `read` fills with a `T`, by way of [`json`].
    pub const fn new<T: ToSchema>(field: &'static str, read: Read) -> Self {
        Self { field, read, describe: describe::<T> }
    }
}

/// A section's value as JSON text, which keeps a saved document's numbers and order as they are.
pub fn json<'a, T: Serialize>(
    value: impl Future<Output = Result<T>> + Send + 'a,
) -> BoxFuture<'a, Result<Box<RawValue>>> {
    Box::pin(async { to_raw_value(&value.await?).map_err(Error::internal) })
}

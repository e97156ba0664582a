//! A record type as a value, so that an app can list what it stores.

use super::{Record, Table};

/// A kind of item.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// Its [`Record::TABLE`].
    pub table: Table,
    /// Its [`Record::KIND`].
    pub name: &'static str,
    /// Its [`Record::FORMAT`].
    pub format: u32,
}

impl Kind {
    /// The kind that holds a `T`.
    pub const fn of<T: Record>() -> Self {
        Self { table: T::TABLE, name: T::KIND, format: T::FORMAT }
    }

    /// The same under one of [`Record::OTHER_KINDS`].
    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }
}

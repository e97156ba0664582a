//! Operators' names. Tokens are made offline, so a name is stored only once it is used or revoked.

use std::str::FromStr;

use parlor_platform::{
    Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::Time;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::role::Role;
use crate::tables;

const LONGEST: usize = 64;

/// What the log calls an operator. Names that differ only in case are the same.
#[derive(Clone, Debug)]
pub struct OperatorName(String);

impl OperatorName {
    /// Stands for every token that has no name.
    pub const UNNAMED: &str = "operator";

    /// The name as it was given.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn unnamed() -> Self {
        Self(Self::UNNAMED.to_owned())
    }
}

impl FromStr for OperatorName {
    /// The rest of a sentence that starts with the field's name.
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let name = typed.trim();
        // It has to fit in the path of the route that revokes it.
        let fits = |c: char| c.is_alphanumeric() || " -_.@+'".contains(c);
        if !name.starts_with(char::is_alphanumeric)
            || !name.chars().all(fits)
            || name.chars().count() > LONGEST
        {
            Err("must be a letter or digit, and up to 63 more of those, spaces or - _ . @ + '")
        } else if name.eq_ignore_ascii_case(Self::UNNAMED) {
            Err("must not be \"operator\", which stands for the tokens without a name")
        } else {
            Ok(Self(name.to_owned()))
        }
    }
}

/// An operator whose name has been used or revoked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct KnownOperator {
    name: String,
    /// That of their latest token to be used. Null if they were revoked before any was.
    #[schema(required)]
    pub role: Option<Role>,
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub first_seen_at: Option<Time>,
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub revoked_at: Option<Time>,
}

impl KnownOperator {
    pub(crate) const PARTITION: &str = "operators";

    pub(crate) fn key_of(name: &str) -> Key {
        Key::new(Self::PARTITION, name.to_lowercase())
    }

    /// What is known of `name`, which may be nothing yet.
    pub(crate) async fn load(tx: &Tx, OperatorName(name): &OperatorName) -> Result<Self> {
        let unknown =
            || Self { name: name.clone(), role: None, first_seen_at: None, revoked_at: None };
        Ok(tx.load(Self::key_of(name)).await?.unwrap_or_else(unknown))
    }
}

impl Record for KnownOperator {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "operator";

    fn key(&self) -> Key {
        Self::key_of(&self.name)
    }
}

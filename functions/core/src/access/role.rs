//! Roles, and the permissions that each has.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};
use utoipa::ToSchema;

/// What an operator is there for.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    Display,
    EnumString,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Role {
    /// Does everything.
    Admin,
    /// Reads and moderates, and moves no money.
    Support,
    /// Makes adjustments and reads balances, which is what a payment service needs.
    Cashier,
}

/// A group of routes. Every operator's route needs one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Permission {
    /// Reading a player's balance and ledger.
    Balances,
    /// Reading everything else.
    Read,
    /// Suspending and renaming players, correcting ratings, and working through reports.
    Moderate,
    /// Putting money into a wallet, and taking it out.
    Adjust,
    /// Games, boards, imports, deletions and other operators.
    Manage,
}

impl Role {
    /// Every role's name.
    pub const NAMES: &[&str] = Self::VARIANTS;

    /// All that it may do.
    pub fn permissions(self) -> &'static [Permission] {
        use Permission::{Adjust, Balances, Manage, Moderate, Read};
        match self {
            Self::Admin => &[Balances, Read, Moderate, Adjust, Manage],
            Self::Support => &[Balances, Read, Moderate],
            Self::Cashier => &[Balances, Adjust],
        }
    }
}

/// A [`Permission`] as a type, so that a handler's signature says who may call it.
pub trait Need: Send {
    /// The permission.
    const PERMISSION: Permission;
}

/// One [`Need`] for each [`Permission`].
pub mod may {
    macro_rules! needs {
        ($($permission:ident),+) => {$(
            #[doc = concat!("Needs [`", stringify!($permission), "`](super::Permission::", stringify!($permission), ").")]
            pub struct $permission;

            impl super::Need for $permission {
                const PERMISSION: super::Permission = super::Permission::$permission;
            }
        )+};
    }

    needs!(Balances, Read, Moderate, Adjust, Manage);
}

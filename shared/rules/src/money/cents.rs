//! An amount of money.

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize};

/// The whole, in basis points.
pub const WHOLE_BPS: u16 = 10_000;

/// An amount of money in whole cents, never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cents(u64);

/// An amount that nobody may name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("must be a whole number of cents from 0 to {limit}, not {0}", limit = Cents::LIMIT.0)]
pub struct AmountError(pub i64);

impl Cents {
    /// No money.
    pub const ZERO: Self = Self(0);

    /// The most that a price, a prize or an adjustment may be. A hundred times it is still exact in
    /// a JavaScript number, and far from where the arithmetic here saturates.
    pub const LIMIT: Self = Self(100_000_000_000);

    /// An amount that is known to be sound. Amounts from outside go through `try_from`.
    pub const fn new(cents: u64) -> Self {
        Self(cents)
    }

    /// The number of cents.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The amount as a credit; negate it for a debit.
    pub fn signed(self) -> i64 {
        i64::try_from(self.0).unwrap_or(i64::MAX)
    }

    /// Whether this is no money at all.
    pub fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// What is left after taking `other`, if there is that much.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.0.checked_sub(other.0).map(Self)
    }

    /// The sum, which stops at the largest amount.
    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// The difference, which stops at zero.
    pub fn less(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// The product, which stops at the largest amount.
    pub fn times(self, count: usize) -> Self {
        Self(self.0.saturating_mul(count as u64))
    }

    /// `bps` ten-thousandths of the amount, rounded down.
    pub fn share(self, bps: u16) -> Self {
        Self(self.0.saturating_mul(bps.into()) / u64::from(WHOLE_BPS))
    }

    /// Splits the amount into `parts` that differ by a cent at most, the larger ones first.
    pub fn split(self, parts: usize) -> impl Iterator<Item = Self> {
        let parts = parts as u64;
        (0..parts).map(move |part| Self(self.0 / parts + u64::from(part < self.0 % parts)))
    }
}

impl TryFrom<i64> for Cents {
    type Error = AmountError;

    fn try_from(cents: i64) -> Result<Self, AmountError> {
        let amount = u64::try_from(cents).ok().map(Self);
        amount.filter(|amount| *amount <= Self::LIMIT).ok_or(AmountError(cents))
    }
}

impl Sum for Cents {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Self::plus)
    }
}

impl fmt::Display for Cents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, if self.0 == 1 { "cent" } else { "cents" })
    }
}

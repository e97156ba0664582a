//! The draw: numbers fixed by a seed that was committed to, and by who bought which square.

use std::fmt;

use chrono::serde::ts_milliseconds;
use parlor_rules::{PlayerId, Time, money::Period};
use rand::Rng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Coordinate, SquareIndex};

/// A board's secret. It has no `Display`, and `Debug` hides it, so it cannot slip into a log.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed([u8; 32]);

impl Seed {
    pub(super) fn random(rng: &mut impl Rng) -> Self {
        let mut bytes = [0; 32];
        rng.fill_bytes(&mut bytes);
        Self(bytes)
    }

    /// The seed as 64 hex characters, which is the form that gets hashed.
    pub(super) fn text(&self) -> String {
        hex::encode(self.0)
    }

    /// The seed of one period's numbers, where each has its own.
    pub(super) fn of_period(&self, period: Period) -> Self {
        Self(Sha256::digest(format!("{}:{period}", self.text())).into())
    }

    pub(super) fn commitment(&self) -> String {
        hex::encode(Sha256::digest(self.text()))
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

/// The published way to an order that nobody can choose.
pub(super) struct Recipe {
    seed: String,
    owners: String,
}

impl Recipe {
    pub(super) fn new<'a>(seed: &Seed, owners: impl Iterator<Item = &'a PlayerId>) -> Self {
        Self {
            seed: seed.text(),
            owners: owners.map(PlayerId::as_str).collect::<Vec<_>>().join(","),
        }
    }

    /// Sorts `items` by the SHA-256 of `SEED:LABEL:NAME:OWNERS`.
    pub(super) fn shuffle<T, N: fmt::Display>(
        &self,
        label: &str,
        items: &mut [T],
        name: impl Fn(&T) -> N,
    ) {
        let Self { seed, owners } = self;
        // Digests order by their bytes exactly as they do by their hex.
        items.sort_by_cached_key(|item| {
            Sha256::digest(format!("{seed}:{label}:{}:{owners}", name(item)))
        });
    }
}

/// The digits 0 to 9, in the order in which they label one axis.
pub type Numbers = [u8; 10];

/// Both axes' numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draw {
    /// The columns' digits.
    pub home: Numbers,
    /// The rows' digits.
    pub away: Numbers,
    #[serde(with = "ts_milliseconds")]
    pub at: Time,
}

impl Draw {
    /// Follows the published recipe. `owners` are the hundred owners in index order.
    pub(super) fn new<'a>(
        seed: &Seed,
        owners: impl Iterator<Item = &'a PlayerId>,
        at: Time,
    ) -> Self {
        let recipe = Recipe::new(seed, owners);
        let numbers = |axis: &str| {
            let mut digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
            recipe.shuffle(axis, &mut digits, |&digit| digit);
            digits
        };
        Self { home: numbers("home"), away: numbers("away"), at }
    }

    /// The digits that `square` stands for.
    pub fn coordinate(&self, square: SquareIndex) -> Coordinate {
        Coordinate { away: self.away[square.away_row()], home: self.home[square.home_column()] }
    }

    /// The square that stands for `coordinate`.
    pub(crate) fn square(&self, coordinate: Coordinate) -> Option<SquareIndex> {
        SquareIndex::all().find(|&square| self.coordinate(square) == coordinate)
    }
}

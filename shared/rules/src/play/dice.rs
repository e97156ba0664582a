//! A match's chance.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

/// Rolls that follow from a seed. Without the seed, no roll tells anything about the next.
///
/// The generator is named, since `rand` may change what its default one is.
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Dice for a test. A number is too small a secret for a real match.
    pub fn seeded(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// One of the many independent dice that follow from a match's secret.
    pub(super) fn of_match(secret: [u8; 32], counter: u64) -> Self {
        let mut generator = ChaCha8Rng::from_seed(secret);
        generator.set_stream(counter);
        Self(generator)
    }

    /// A number from 0 up to, but not including, `limit`.
    ///
    /// # Panics
    /// If `limit` is 0.
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit)
    }

    /// One of `items`.
    ///
    /// # Panics
    /// If there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    /// A number that changes with every roll.
    pub(super) fn position(&self) -> u128 {
        self.0.get_word_pos()
    }

    /// A seed for new dice, as many as are to roll alike.
    pub(super) fn seed(&mut self) -> u64 {
        self.0.random()
    }

    /// Two new dice that roll alike.
    pub(super) fn twins(&mut self) -> [Self; 2] {
        [self.seed(); 2].map(Self::seeded)
    }
}

mod fair_play;
mod learning;
mod plans;
mod player;
mod practice;
mod ratings;

use std::sync::LazyLock;

use parlor_rules::Difficulty;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::rules::puzzle::Puzzle;

type TestRng = Xoshiro256PlusPlus;

fn rng(seed: u64) -> TestRng {
    TestRng::seed_from_u64(seed)
}

/// One of a pool, since making a puzzle costs more than simulating a game on it.
fn any_puzzle(difficulty: Difficulty, rng: &mut TestRng) -> &'static Puzzle {
    static POOLS: LazyLock<[Vec<Puzzle>; 4]> = LazyLock::new(|| {
        let mut rng = self::rng(0);
        Difficulty::ALL.map(|level| (0..64).map(|_| Puzzle::generate(level, &mut rng)).collect())
    });
    POOLS[difficulty as usize].choose(rng).unwrap()
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, n), x| (sum + x, n + 1.0));
    sum / count
}

//! What the bots of every game are called, and how they are rated.

use rand::{Rng, RngExt};

use crate::rating::FLOOR;

/// How far a bot's rating may be from its opponent's.
const RATING_SPREAD: u32 = 50;

const FIRST: [&str; 32] = [
    "Aisha", "Alex", "Amara", "Anna", "Ben", "Carlos", "Chloe", "Daniel", "Elena", "Emma", "Felix",
    "Grace", "Hana", "Hugo", "Ivan", "Jonas", "Julia", "Kenji", "Lena", "Leo", "Lucas", "Maya",
    "Mei", "Nadia", "Noah", "Omar", "Paul", "Priya", "Ravi", "Sara", "Sofia", "Tom",
];

const LAST: [&str; 32] = [
    "Adams", "Ali", "Becker", "Berg", "Brown", "Chen", "Clark", "Costa", "Dubois", "Evans",
    "Fischer", "Garcia", "Hansen", "Ito", "Jansen", "Khan", "Kim", "Lopez", "Martin", "Meyer",
    "Murphy", "Nguyen", "Novak", "Okafor", "Patel", "Reed", "Rossi", "Sato", "Silva", "Singh",
    "Walker", "Weber",
];

/// An ordinary name.
pub fn name(rng: &mut impl Rng) -> String {
    [FIRST, LAST].map(|names| names[rng.random_range(0..names.len())]).join(" ")
}

/// A rating for the opponent of a player who has `rating`.
pub fn rating_near(rating: u32, rng: &mut impl Rng) -> u32 {
    let lowest = rating.saturating_sub(RATING_SPREAD).max(FLOOR);
    rng.random_range(lowest..=rating.saturating_add(RATING_SPREAD).max(lowest))
}

//! What bots are called.

use rand::{Rng, RngExt};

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

pub(super) fn random(rng: &mut impl Rng) -> String {
    [FIRST, LAST].map(|names| names[rng.random_range(0..names.len())]).join(" ")
}

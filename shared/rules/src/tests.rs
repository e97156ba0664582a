//! What holds across the games.

use crate::Difficulty;
use crate::money::Period;

/// Names are derived, so renaming a variant would otherwise change the API unnoticed.
#[test]
fn every_value_keeps_the_name_that_the_api_gives_it() {
    assert_eq!(Difficulty::ALL.map(Difficulty::name).join(" "), "easy medium hard expert");
    assert_eq!(Period::ALL.map(Period::name).join(" "), "q1 q2 q3 final");
}

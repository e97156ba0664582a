//! Names are derived, so renaming a variant would otherwise change the API unnoticed.

use strum::VariantArray;

use super::*;
use crate::rules::bot::Personality;

fn names<T: VariantArray + Copy>(name: fn(T) -> &'static str) -> String {
    T::VARIANTS.iter().copied().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_value_keeps_the_name_that_the_api_gives_it() {
    assert_eq!(Personality::ALL.map(Personality::name).join(" "), "cautious balanced aggressive");
    assert_eq!(names(Status::name), "lobby active completed abandoned");
    assert_eq!(names(Reason::name), "completion errors forfeit timeout");
    assert_eq!(names(Outcome::name), "correct wrong repeat outside_zone cell_filled match_over");
}

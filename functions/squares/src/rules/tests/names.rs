//! Names are derived, so renaming a variant would otherwise change the API unnoticed.

use strum::VariantArray;

use super::*;

fn names<T: VariantArray + Copy>(name: fn(T) -> &'static str) -> String {
    T::VARIANTS.iter().copied().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_value_keeps_the_name_that_the_api_gives_it() {
    assert_eq!(names(GameStatus::name), "scheduled live final postponed cancelled");
    assert_eq!(names(BoardStatus::name), "open sold_out full active closed refunding refunded");
    assert_eq!(names(RefundReason::name), "not_sold_out board_cancelled game_cancelled");
}

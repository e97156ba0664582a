use parlor_rules::play::check;

use crate::Spades;

#[test]
fn the_rules_are_sound() {
    check::<Spades>();
}

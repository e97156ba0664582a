use std::collections::BTreeMap;

use crate::play::Dice;

#[test]
fn a_redeal_keeps_the_cards_and_the_sizes_and_nothing_of_where_they_were() {
    let mut one = [vec![1, 2], vec![], vec![3, 4, 5, 5]];
    let mut other = [vec![5, 3], vec![], vec![5, 4, 2, 1]];

    Dice::seeded(1).redeal(&mut one);
    Dice::seeded(1).redeal(&mut other);

    assert_eq!(one, other);
    assert_eq!(one.each_ref().map(Vec::len), [2, 0, 4]);
    let mut cards = one.concat();
    cards.sort_unstable();
    assert_eq!(cards, [1, 2, 3, 4, 5, 5]);
}

#[test]
fn every_deal_and_every_order_is_as_likely() {
    let dice = &mut Dice::seeded(1);
    let mut counts = BTreeMap::new();
    for _ in 0..24_000 {
        let mut piles = [vec![1], vec![2, 3, 4]];
        dice.redeal(&mut piles);
        *counts.entry(piles).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 24);
    assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
}

/// Each pile may hold its own number and the next, so an early choice often leaves a card no place.
#[test]
fn a_deal_with_few_solutions_is_always_found() {
    let may_hold = |nth: usize, card: &usize| *card == nth || *card == (nth + 1) % 6;
    let mut firsts = Vec::new();
    for seed in 0..200 {
        let mut piles = [0, 1, 2, 3, 4, 5].map(|card| vec![card]);

        Dice::seeded(seed).redeal_where(&mut piles, may_hold);

        let cards = piles.concat();
        assert!(cards == [0, 1, 2, 3, 4, 5] || cards == [1, 2, 3, 4, 5, 0], "{piles:?}");
        firsts.push(cards[0]);
    }
    assert!(firsts.contains(&0) && firsts.contains(&1));
}

#[test]
#[should_panic(expected = "allows no deal")]
fn a_rule_that_no_deal_meets_is_named() {
    Dice::seeded(1).redeal_where(&mut [vec![1], vec![2]], |nth, _| nth == 0);
}

use parlor_rules::play::{BotTurn, Dice, Game, Ladder, Outcome, check};
use serde_json::json;

use super::{EARNED_BY_SKILL, ceiling, score_against_itself, simple_rules::goofspiel as rules};
use crate::{Goofspiel, goofspiel::Bid};

/// A match whose prizes come up in this order.
fn with_prizes(prizes: impl DoubleEndedIterator<Item = u8>, seats: usize) -> Goofspiel {
    let prizes: Vec<_> = prizes.rev().collect();
    let state = json!({"prizes": prizes, "sealed": vec![json!(null); seats], "rounds": []});
    serde_json::from_value(state).unwrap()
}

fn bid(game: &mut Goofspiel, cards: &[u8]) {
    for (seat, &card) in cards.iter().enumerate() {
        game.act(seat, &Bid { card }, &mut Dice::seeded(0)).unwrap();
    }
}

#[test]
fn the_rules_are_sound() {
    check::<Goofspiel>();
}

#[test]
fn the_one_highest_bid_takes_the_prize_and_a_tie_for_highest_discards_it() {
    let mut game = with_prizes((1..=13).rev(), 3);

    bid(&mut game, &[4, 9, 4]);
    bid(&mut game, &[13, 1, 13]);

    let table = game.view(None);
    assert_eq!((table.points, table.prize), (vec![0, 13, 0], Some(11)));
    assert_eq!(table.rounds.iter().map(|it| it.winner).collect::<Vec<_>>(), [Some(1), None]);
}

#[test]
fn a_card_is_bid_once() {
    let mut game = with_prizes(1..=13, 2);
    bid(&mut game, &[4, 9]);
    for card in [0, 4, 14] {
        let refusal = game.act(0, &Bid { card }, &mut Dice::seeded(0)).unwrap_err();
        assert_eq!(refusal.code, "CARD_NOT_HELD");
    }
}

#[test]
fn most_points_wins_after_thirteen_rounds() {
    let mut game = with_prizes(1..=13, 2);
    for card in 1..=13 {
        assert_eq!(game.outcome(), None);
        bid(&mut game, &[card, card % 13 + 1]);
    }
    assert_eq!(game.view(None).points, [13, 78]);
    assert_eq!(game.outcome(), Some(Outcome::win(1, 2)));
}

#[test]
fn nobody_else_can_tell_a_sealed_bid_or_the_prizes_to_come() {
    let mut worlds =
        [with_prizes(1..=13, 3), with_prizes([1].into_iter().chain((2..=13).rev()), 3)];
    bid(&mut worlds[0], &[2]);
    bid(&mut worlds[1], &[12]);

    let [one, other] = worlds.each_ref().map(|game| {
        let views = [None, Some(1), Some(2)].map(|viewer| game.view(viewer));
        (views, game.to_act(), game.actions(1), game.actions(2))
    });

    assert_eq!(one, other);
    assert_eq!(worlds.map(|game| game.view(Some(0)).your_bid), [Some(2), Some(12)]);
}

#[test]
fn the_bot_mostly_beats_random_bids() {
    let score = Ladder::<Goofspiel>::of(500).score(1000, |turn, dice| turn.any(dice));
    assert!(score >= 0.8, "{score}");
}

/// In 100 matches, luck alone moves a score by 0.05.
#[test]
fn no_simple_rule_gets_the_better_of_the_bot_or_passes_1300() {
    for (name, rule) in rules::all() {
        let score = Ladder::of(100).score(1000, &rule);
        let climb = Ladder::of(30).climb(ceiling::<Goofspiel>(), &rule);
        assert!(score > 0.42 && climb.peak <= EARNED_BY_SKILL, "{name}: {score}, {climb:?}");
    }
}

#[test]
fn a_weak_player_gets_a_weaker_bot() {
    for (higher, lower) in [(1000, 600), (600, 100)] {
        let score = score_against_itself::<Goofspiel>(400, higher, lower);
        assert!(score > 0.55, "{higher} scored {score} against {lower}");
    }
}

#[test]
fn the_bot_saves_its_high_card_for_the_prize_that_decides() {
    let mut game = with_prizes((2..=12).chain([1, 13]), 2);
    for card in 2..=12 {
        bid(&mut game, &[card, card]);
    }
    for seed in 0..50 {
        let turn = BotTurn::of(&game, 0, 1000);
        assert_eq!(Goofspiel::bot(&turn, &mut Dice::seeded(seed)).card, 1);
    }
}

use std::fmt::Write;

use parlor_rules::play::{BotTurn, Check, Dice, Game, Ladder, Outcome, Seat, engine::pack};
use serde_json::{Value, json};

use super::{ceiling, score_against_itself, simple_rules::spades as rules};
use crate::{
    Spades,
    spades::{Card, Move, Settings},
};

fn card(name: &str) -> Card {
    name.to_owned().try_into().unwrap()
}

fn names(cards: &[Card]) -> String {
    Vec::from_iter(cards.iter().copied().map(String::from)).join(" ")
}

/// A match in which these cards are left, and seat 0 leads. `more` replaces fields of the state.
fn table(hands: [&str; 4], more: Value) -> Spades {
    let bit = |name: &str| {
        1u64 << ("23456789TJQKA".find(&name[..1]).unwrap() + 13 * "CDHS".find(&name[1..]).unwrap())
    };
    let mut state = json!(Spades::start(&Settings::default(), 4, &mut Dice::seeded(1)));
    state["held"] = json!(hands.map(|hand| hand.split(' ').map(bit).sum::<u64>()));
    state["bids"] = json!([3, 3, 3, 3]);
    state.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    serde_json::from_value(state).unwrap()
}

/// The code of the refusal, if there is one.
fn act(game: &mut Spades, action: Move) -> Result<(), &'static str> {
    game.act(game.to_act()[0], &action, &mut Dice::seeded(2)).map_err(|refusal| refusal.code)
}

fn play(game: &mut Spades, cards: &str) -> Result<(), &'static str> {
    cards.split(' ').try_for_each(|name| act(game, Move::Card(card(name))))
}

/// Seat 3 takes the last trick of a hand, which brings the seats to `tricks`.
fn finish(bids: [i32; 4], mut tricks: [i32; 4], mut more: Value) -> Spades {
    tricks[3] -= 1;
    more["bids"] = json!(bids);
    more["tricks"] = json!(tricks);
    let mut game = table(["2C", "3C", "4C", "5C"], more);
    play(&mut game, "2C 3C 4C 5C").unwrap();
    game
}

fn points(bids: [i32; 4], tricks: [i32; 4]) -> [i32; 2] {
    finish(bids, tricks, json!({})).view(None).last_hand.unwrap().points
}

const ALL_SPADES: &str = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS";

#[test]
fn the_rules_are_sound_and_keep_the_hands_secret() {
    let report = Check::<Spades>::default().report().unwrap();
    println!("{report}");
    assert_eq!(Vec::from_iter(&report.secrets), ["held"]);
    assert!(report.actions > 300 && report.write_units < 1.1, "{report}");
}

#[test]
fn a_match_is_to_a_target_or_of_some_hands_and_never_both() {
    let settings = |json| serde_json::from_value::<Settings>(json).unwrap();
    let length = |json| {
        let table = Spades::start(&settings(json), 4, &mut Dice::seeded(1)).view(None);
        (table.target, table.hands)
    };
    assert_eq!(length(json!({})), (Some(500), None));
    assert_eq!(length(json!({"hands": 3})), (None, Some(3)));
    assert_eq!(length(json!({"target": 200, "hands": null})), (Some(200), None));
    for refused in [
        json!({"target": 500, "hands": 3}),
        json!({"hands": 0}),
        json!({"hands": 101}),
        json!({"target": 49}),
        json!({"target": 1001}),
    ] {
        assert_eq!(Spades::terms(&settings(refused)).unwrap_err().code, "BAD_LENGTH");
    }
}

#[test]
fn only_a_rank_and_a_suit_name_a_card() {
    assert_eq!(json!([Move::Bid(0), Move::Card(card("TH"))]), json!([{"bid": 0}, {"card": "TH"}]));
    for name in ["", "Q", "qs", "10H", "QSS", "SQ", "é"] {
        assert!(serde_json::from_value::<Card>(json!(name)).is_err(), "{name}");
    }
}

#[test]
fn all_four_bid_from_the_dealers_left_and_then_that_seat_leads() {
    let mut game = Spades::start(&Settings::default(), 4, &mut Dice::seeded(1));
    let first = game.view(Some(0));
    assert_eq!((first.dealer, first.turn, first.hand_sizes), (3, 0, [13; 4]));
    for early in [Move::Card(first.hand[0]), Move::Bid(14), Move::Bid(-1)] {
        assert_eq!(act(&mut game, early), Err("BAD_BID"));
    }

    for bid in [4, 0, 13, 2] {
        act(&mut game, Move::Bid(bid)).unwrap();
    }

    assert_eq!((game.to_act(), game.view(None).bids), (vec![0], [4, 0, 13, 2].map(Some)));
    assert_eq!(act(&mut game, Move::Bid(1)), Err("BIDDING_OVER"));
}

#[test]
fn a_player_follows_suit_and_the_highest_of_it_wins_and_leads() {
    let mut game = table(["5H 2C", "9H 3C", "KH 4C", "AD AC"], json!({}));
    assert_eq!(play(&mut game, "9H"), Err("CARD_NOT_HELD"));
    assert_eq!(play(&mut game, "5H 3C"), Err("MUST_FOLLOW_SUIT"));

    play(&mut game, "9H KH AD").unwrap();

    let table = json!(game.view(None));
    assert_eq!((&table["trick"], &table["tricks"]), (&json!([]), &json!([0, 0, 1, 0])));
    assert_eq!((&table["lastTrick"]["winner"], &table["turn"]), (&json!(2), &json!(2)));
    assert_eq!(table["lastTrick"]["cards"][3], json!({"seat": 3, "card": "AD"}));
}

#[test]
fn spades_are_not_led_until_one_has_trumped() {
    let mut game =
        table(["AS AH", "2S 3S 2C", "4S 5S 3C", "6S 7S 8S 9S TS JS QS KS 2H"], json!({}));
    assert_eq!(play(&mut game, "AS"), Err("SPADES_NOT_BROKEN"));
    assert!(!game.view(None).spades_broken);

    play(&mut game, "AH 2S 4S 2H").unwrap();

    assert_eq!((game.to_act(), game.view(None).spades_broken), (vec![2], true));
    assert_eq!(play(&mut game, "5S"), Ok(()));
}

#[test]
fn a_hand_of_only_spades_may_lead_them() {
    assert_eq!(play(&mut table([ALL_SPADES, "2C", "3C", "4C"], json!({})), "2S"), Ok(()));
}

#[test]
fn a_team_scores_ten_a_trick_bid_and_one_a_bag_or_loses_its_bid() {
    assert_eq!(points([3, 4, 2, 4], [1, 3, 6, 3]), [52, -80]);
    assert_eq!(points([3, 4, 2, 4], [5, 7, 0, 1]), [50, 80]);
}

#[test]
fn a_nil_is_worth_a_hundred_and_its_tricks_do_not_help_the_partner() {
    assert_eq!(points([0, 4, 4, 4], [0, 4, 5, 4]), [141, 80]);
    assert_eq!(points([0, 4, 4, 4], [2, 4, 3, 4]), [-100 - 40 + 2, 80]);
    assert_eq!(points([0, 6, 0, 6], [0, 6, 1, 6]), [1, 120]);
}

#[test]
fn the_tenth_bag_costs_a_hundred_and_the_rest_carry_over() {
    let table = finish([2, 3, 2, 3], [4, 3, 3, 3], json!({"bags": [8, 9]})).view(None);
    assert_eq!((table.scores, table.bags), ([43 - 100, 60], [1, 9]));
}

#[test]
fn the_deal_moves_left_and_the_last_trick_stays_in_sight() {
    let table = finish([3; 4], [3, 3, 3, 4], json!({})).view(Some(0));
    assert_eq!((table.hand_number, table.dealer, table.turn), (2, 0, 1));
    assert_eq!((table.hand.len(), table.bids, table.tricks), (13, [None; 4], [0; 4]));
    assert_eq!((table.last_trick.unwrap().winner, table.spades_broken), (3, false));
}

/// The hand is worth 60 to seats 0 and 2, and 61 to the others.
fn winners(state: Value) -> Option<Vec<Seat>> {
    let outcome = finish([3; 4], [3, 3, 3, 4], state).outcome()?;
    Some((0..4).filter(|&seat| outcome.places()[seat] == 1).collect())
}

#[test]
fn the_higher_score_wins_at_the_target_or_at_minus_200_and_a_tie_plays_on() {
    assert_eq!(winners(json!({"scores": [439, 0]})), None);
    assert_eq!(winners(json!({"scores": [440, 0]})), Some(vec![0, 2]));
    assert_eq!(winners(json!({"scores": [450, 450]})), Some(vec![1, 3]));
    assert_eq!(winners(json!({"scores": [451, 450]})), None);
    assert_eq!(winners(json!({"scores": [-259, 0]})), None);
    assert_eq!(winners(json!({"scores": [-260, 0]})), Some(vec![1, 3]));
}

#[test]
fn a_match_of_some_hands_plays_them_all_and_may_be_drawn() {
    let at = |hand, scores: [i32; 2]| json!({"target": null, "hands": 3, "hand": hand, "scores": scores});
    assert_eq!(winners(at(2, [900, -900])), None);
    assert_eq!(winners(at(3, [2, 0])), Some(vec![0, 2]));
    assert_eq!(winners(at(3, [1, 0])), Some(vec![0, 1, 2, 3]));
}

#[test]
fn a_match_that_nears_no_target_ends_with_the_hundredth_hand() {
    assert_eq!(winners(json!({"hand": 99})), None);
    assert_eq!(winners(json!({"hand": 100})), Some(vec![1, 3]));
}

#[test]
fn a_seat_that_did_not_follow_suit_is_never_dealt_it_again() {
    let mut game = table(["AH 2C 3C", "2D 3D 4D", "2H 3H 4C", "4H 5H 5C"], json!({}));
    play(&mut game, "AH 2D 2H 4H").unwrap();
    let hands = (0..50).map(|seed| {
        names(&game.redeal(Some(0), &mut Dice::seeded(seed)).unwrap().view(Some(1)).hand)
    });
    let hands: Vec<String> = hands.collect();
    assert!(hands.iter().all(|hand| !hand.contains('H')), "{hands:?}");
    assert!(hands.iter().any(|hand| hand == "4C 5C"), "{hands:?}");
}

/// Each state of a match between sensible players, with what was then played.
fn sensible_match(settings: Settings, seed: u64) -> (Vec<(Spades, Move)>, Spades) {
    let dice = &mut Dice::seeded(seed);
    let mut game = Spades::start(&settings, 4, dice);
    let mut steps = Vec::new();
    while game.outcome().is_none() {
        let seat = game.to_act()[0];
        let action = rules::sensible(&BotTurn::of(&game, seat, 0));
        steps.push((game.clone(), action));
        game.act(seat, &action, dice).unwrap();
    }
    (steps, game)
}

/// A match is written whole at each action, for a unit a KB. Its seats and the rest take 594 bytes.
#[test]
fn the_state_and_a_page_of_actions_stay_within_one_write_unit() {
    let (steps, _) = sensible_match(Settings { target: None, hands: Some(100) }, 1);
    let actions: Vec<String> = steps.iter().map(|(_, it)| json!(it).to_string()).collect();
    let mut most = [0; 2];
    for (nth, (game, _)) in steps.iter().enumerate().skip(48) {
        let state = serde_json::to_string(game).unwrap();
        most[0] = most[0].max(pack(&state).unwrap().len());
        most[1] = most[1].max(pack(&(state, &actions[nth - 48..nth])).unwrap().len());
    }
    println!("{most:?}");
    assert!(594 + most[1] <= 1024, "{most:?}");
}

/// A change to this file is a change of rules, after which old matches no longer replay.
#[test]
fn a_recorded_match_plays_as_it_did() {
    let (steps, end) = sensible_match(Settings { target: Some(200), hands: None }, 4);
    let mut record = String::new();
    for (nth, (game, action)) in steps.iter().enumerate() {
        let seat = game.to_act()[0];
        let table = game.view(Some(seat));
        match *action {
            Move::Bid(bid) => writeln!(record, "{seat} bids {bid} on {}", names(&table.hand)),
            Move::Card(card) => {
                let end = if table.trick.len() == 3 { "\n" } else { ", " };
                write!(record, "{seat} {} of {}{end}", names(&[card]), game.actions(seat).len())
            }
        }
        .unwrap();
        if nth % 56 == 55 {
            let table = steps.get(nth + 1).map_or(&end, |(next, _)| next).view(None);
            writeln!(record, "{} {:?} {:?}\n", json!(table.last_hand), table.scores, table.bags)
                .unwrap();
        }
    }
    writeln!(record, "{}", json!(end.view(None))).unwrap();
    assert_eq!(record, include_str!("spades_match.txt"));
    assert_eq!(end.outcome(), Some(Outcome::by_score(end.view(None).scores.repeat(2))));
}

#[test]
fn the_bot_ducks_on_a_nil_and_covers_its_partners() {
    let choice = |game: &Spades, seed| {
        Spades::bot(&BotTurn::of(game, game.to_act()[0], 1000), &mut Dice::seeded(seed))
    };
    let more = json!({"bids": [0, 3, 3, 3], "tricks": [0, 4, 3, 4]});
    let mut covering = table(["9H 2C", "3H KC", "2H KH", "4H AC"], more);
    play(&mut covering, "9H 3H").unwrap();
    let more = json!({"bids": [3, 0, 3, 3], "tricks": [4, 0, 3, 4]});
    let mut ducking = table(["9H AC", "3H KH", "2C KC", "2D 3D"], more);
    play(&mut ducking, "9H").unwrap();
    for seed in 0..20 {
        assert_eq!(choice(&covering, seed), Move::Card(card("KH")));
        assert_eq!(choice(&ducking, seed), Move::Card(card("3H")));
    }
}

#[test]
fn the_bot_beats_random_play() {
    assert_eq!(Ladder::<Spades>::of(20).score(1000, |turn, dice| turn.any(dice)), 1.0);
}

/// `benches/bot.rs` plays enough matches to tell by how much.
#[test]
fn no_simple_rule_gets_the_better_of_the_bot() {
    for (name, rule) in rules::all() {
        let score = Ladder::of(10).score(ceiling::<Spades>(), rule);
        assert!(score >= 0.6, "{name}: {score}");
    }
}

#[test]
fn a_weak_player_gets_a_weaker_bot() {
    let score = score_against_itself::<Spades>(20, 1000, 300);
    assert!(score > 0.7, "{score}");
}

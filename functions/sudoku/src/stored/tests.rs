//! The packed match: it comes back as it went in, and it stays within one write unit.

use chrono::TimeDelta;
use parlor_core::invite::InviteCode;
use parlor_platform::store::encode;
use parlor_rules::{Difficulty, PlayerId, Time};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::StdRng};
use serde_dynamo::AttributeValue;

use super::StoredMatch;
use crate::rules::{
    Kind, Match, Player, Rating, Settlement, Status, bot,
    puzzle::{Cell, Digit, Puzzle, Seat},
};

const START: Time = Time::from_timestamp_millis(1_800_000_000_123).unwrap();

fn human(letter: char) -> Player {
    Player::human(PlayerId::new(letter.to_string().repeat(36)), letter.to_string().repeat(50), 2400)
}

fn digit_for(puzzle: &Puzzle, cell: Cell, right: bool) -> Digit {
    let digit = puzzle.solution().get(cell).unwrap();
    if right { digit } else { Digit::new(digit.get() % 9 + 1).unwrap() }
}

/// An item's size as DynamoDB bills it, with numbers at their largest.
fn size(value: &AttributeValue) -> usize {
    match value {
        AttributeValue::S(text) => text.len(),
        AttributeValue::B(bytes) => bytes.len(),
        AttributeValue::N(_) => 10,
        AttributeValue::M(map) => {
            3 + map.iter().map(|(name, v)| name.len() + 1 + size(v)).sum::<usize>()
        }
        other => panic!("a match has no {other:?}"),
    }
}

#[test]
fn the_longest_expert_match_between_long_names_fits_one_write_unit() {
    let mut rng = StdRng::seed_from_u64(1);
    let puzzle = Puzzle::generate(Difficulty::Expert, &mut rng);
    let players = [human('a'), human('b')];
    let mut duel = Match::start(Kind::Ranked, Difficulty::Expert, puzzle.clone(), players, START);
    let mut now = START;
    let attempts = [(0, false), (1, false)].into_iter().chain((0..26).map(|nth| (nth, true)));
    for (nth, right) in attempts {
        now += TimeDelta::seconds(125);
        for seat in Seat::ALL {
            let cell = puzzle.blanks(seat).nth(nth).unwrap();
            duel.play(seat, cell, digit_for(&puzzle, cell, right), now).unwrap();
        }
    }
    assert_eq!(duel.status(), Status::Completed);
    duel.ask_rematch(Seat::One, now).unwrap();
    let (code, id) = (Some(InviteCode::random(&mut rng)), "m".repeat(20));
    let mut stored =
        StoredMatch { id: id.clone(), code, rematch_id: Some(id), unrated: None, duel };

    // Unrated it still has the due index's attributes, and rated it has the result.
    for _ in 0..2 {
        let item = serde_dynamo::Item::from(encode(&stored, now).unwrap());
        let bytes: usize = item.iter().map(|(name, value)| name.len() + size(value)).sum();
        assert!(bytes <= 1024, "{bytes} bytes");
        stored.duel.settle(Settlement::Rated([Rating { change: -16, new: 2384 }; 2]), now);
    }
}

/// Any kind of match, at the start.
fn opening(seed: u64) -> (Match, Puzzle) {
    let mut rng = StdRng::seed_from_u64(seed);
    let level = Difficulty::ALL[seed as usize % 4];
    let puzzle = Puzzle::generate(level, &mut rng);
    let bot = bot::ranked(1000, &puzzle, level, Seat::Two, &mut rng);
    let start =
        |kind, second| Match::start(kind, level, puzzle.clone(), [human('a'), second], START);
    let duel = match seed / 4 % 4 {
        0 => Match::lobby(human('é'), level, START),
        1 => start(Kind::Practice, Player::bot(bot.name, bot.rating)).with_plan(bot.plan),
        2 => start(Kind::Rematch, human('b')),
        _ => start(Kind::Ranked, human('b')),
    };
    (duel, puzzle)
}

fn packed(duel: &Match) -> AttributeValue {
    serde_dynamo::to_attribute_value(StoredMatch::new("id", duel.clone())).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_match_is_unpacked_as_it_was_packed(
        seed: u64,
        steps in prop::collection::vec((0..40_usize, any::<bool>(), 0..90_000_i64), 0..50),
    ) {
        let (mut duel, puzzle) = opening(seed);
        let mut now = START;
        for (choice, first, pause) in steps {
            now += TimeDelta::milliseconds(pause);
            let vs_bot = duel.game().is_some_and(|game| game.has_bot());
            let seat = if first || vs_bot { Seat::One } else { Seat::Two };
            let cell = puzzle.blanks(seat).nth(choice % 18).unwrap();
            match choice {
                0 => duel.resign(seat, now),
                1..4 => _ = duel.join(human('b'), |_| puzzle.clone(), now),
                4..8 => _ = duel.claim(seat, now),
                8..10 => _ = duel.ask_rematch(seat, now),
                10 => duel.settle(Settlement::Learnt, now),
                11 => duel.settle(Settlement::Rated([Rating { change: -7, new: 993 }; 2]), now),
                _ => _ = duel.play(seat, cell, digit_for(&puzzle, cell, choice > 14), now),
            }
            let back: StoredMatch = serde_dynamo::from_attribute_value(packed(&duel)).unwrap();
            prop_assert_eq!(&back.duel, &duel);
        }
    }

    #[test]
    fn a_damaged_match_is_refused_or_can_be_played_out(seed: u64, at: prop::sample::Index, byte: u8) {
        let AttributeValue::M(mut body) = packed(&opening(seed).0) else { panic!("not a map") };
        let Some(AttributeValue::B(bytes)) = body.get_mut("duel") else { panic!("not packed") };
        *at.get_mut(bytes) = byte;

        if let Ok(StoredMatch { mut duel, .. }) = serde_dynamo::from_attribute_value(AttributeValue::M(body)) {
            duel.advance(Time::MAX_UTC);
            prop_assert!(duel.status().is_over());
        }
    }
}

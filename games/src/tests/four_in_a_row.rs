use std::collections::BTreeMap;

use parlor_rules::play::{BotTurn, Dice, Game, Ladder, Outcome, Seat, check};
use serde_json::json;

use super::{
    EARNED_BY_SKILL, ceiling, score_against_itself,
    simple_rules::four_in_a_row::{self as rules, winning_moves},
};
use crate::{FourInARow, four_in_a_row::Move};

fn after(columns: &str) -> FourInARow {
    let mut game = FourInARow::default();
    for column in columns.bytes().map(|digit| usize::from(digit - b'0')) {
        assert_eq!(game.outcome(), None);
        game.act(game.to_act()[0], &Move { column }, &mut Dice::seeded(0)).unwrap();
    }
    game
}

#[test]
fn the_rules_are_sound() {
    check::<FourInARow>();
}

#[test]
fn four_in_any_line_wins_whichever_disc_comes_last() {
    for (columns, winner, line) in [
        ("0011332", 0, json!([[0, 0], [1, 0], [2, 0], [3, 0]])),
        ("06160616", 1, json!([[6, 0], [6, 1], [6, 2], [6, 3]])),
        ("01122323363", 0, json!([[0, 0], [1, 1], [2, 2], [3, 3]])),
        ("65544343303", 0, json!([[3, 3], [4, 2], [5, 1], [6, 0]])),
    ] {
        let game = after(columns);
        assert_eq!(game.outcome(), Some(Outcome::win(winner, 2)), "{columns}");
        assert_eq!(json!(game.view(None))["line"], line);
    }
}

#[test]
fn a_line_does_not_wrap_round_the_edge() {
    assert_eq!(after("5566001").outcome(), None);
}

#[test]
fn a_full_board_draws() {
    let game = after("010101101010232323323232454545545454666666");
    assert_eq!(game.outcome(), Some(Outcome::draw(2)));
}

#[test]
fn a_disc_needs_a_column_with_room() {
    let mut game = after("333333");
    let mut code = |column| game.act(0, &Move { column }, &mut Dice::seeded(0)).unwrap_err().code;
    assert_eq!([code(3), code(7)], ["COLUMN_FULL", "NO_SUCH_COLUMN"]);
    assert_eq!(game.actions(0).len(), 6);
}

/// Every position of some random matches.
fn positions(matches: u64) -> Vec<FourInARow> {
    let mut positions = Vec::new();
    for seed in 0..matches {
        let dice = &mut Dice::seeded(seed);
        let mut game = FourInARow::default();
        while game.outcome().is_none() {
            let seat = game.to_act()[0];
            let next = rules::after(&game, seat, dice.pick(&game.actions(seat)));
            positions.push(std::mem::replace(&mut game, next));
        }
    }
    positions
}

/// Which way the line runs that `action` completes for `seat`, as a step of a column and a row.
fn direction(game: &FourInARow, seat: Seat, action: &Move) -> [i64; 2] {
    let line = json!(rules::after(game, seat, action))["line"].take();
    [0, 1].map(|axis| line[1][axis].as_i64().unwrap() - line[0][axis].as_i64().unwrap())
}

/// Each rating from 100 to 3000 three times, and then only those that are quick to search at.
fn choice(game: &FourInARow, nth: u32) -> Move {
    let rating = 100 * (1 + if nth < 90 { nth % 30 } else { nth % 10 });
    let turn = BotTurn::of(game, game.to_act()[0], rating);
    FourInARow::bot(&turn, &mut Dice::seeded(nth.into()))
}

#[test]
fn at_every_rating_the_bot_takes_a_win_and_else_blocks_one() {
    let mut counts = BTreeMap::new();
    for game in positions(2500) {
        let seat = game.to_act()[0];
        let threats = [seat, 1 - seat].map(|winner| (winner, winning_moves(&game, winner)));
        let Some((winner, moves)) = threats.into_iter().find(|(_, moves)| !moves.is_empty()) else {
            continue;
        };
        let nth = counts.entry((winner == seat, direction(&game, winner, &moves[0]))).or_default();

        let chosen = choice(&game, *nth);

        assert!(moves.contains(&chosen), "{nth}: {chosen:?} in {game:?}");
        *nth += 1;
    }
    assert_eq!(counts.len(), 8, "a win and a block, in each of four directions");
    assert!(counts.values().all(|&count| count > 500), "{counts:?}");
}

#[test]
fn at_every_rating_the_bot_keeps_out_from_under_the_others_win() {
    let mut traps = 0;
    for game in &positions(300) {
        let seat = game.to_act()[0];
        let is_safe = |action: &Move| {
            let next = rules::after(game, seat, action);
            next.outcome().is_some() || winning_moves(&next, 1 - seat).is_empty()
        };
        let actions = game.actions(seat);
        if (2..actions.len()).contains(&actions.iter().filter(|it| is_safe(it)).count()) {
            assert!(is_safe(&choice(game, traps)), "{traps}: {game:?}");
            traps += 1;
        }
    }
    assert!(traps > 200, "{traps}");
}

#[test]
fn a_bots_strength_follows_its_rating() {
    for (higher, lower) in [(1000, 600), (1150, 1000), (1300, 1150)] {
        let score = score_against_itself::<FourInARow>(60, higher, lower);
        assert!(score > 0.6, "{higher} scored {score} against {lower}");
    }
}

#[test]
fn the_strongest_bot_beats_random_play() {
    let ladder = Ladder::<FourInARow>::of(100);
    assert!(ladder.score(ceiling::<FourInARow>(), |turn, dice| turn.any(dice)) >= 0.99);
}

#[test]
fn no_simple_rule_passes_1300_nor_would_without_the_ceiling() {
    assert!(ceiling::<FourInARow>() <= EARNED_BY_SKILL);
    for (name, rule) in rules::all() {
        let climb = Ladder::of(300).climb(u32::MAX, rule);
        assert!(climb.peak < EARNED_BY_SKILL && climb.usual < 1150, "{name}: {climb:?}");
    }
}

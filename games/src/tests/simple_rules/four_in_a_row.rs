use std::cmp::Reverse;

use parlor_games::{FourInARow, four_in_a_row::Move};
use parlor_rules::play::{BotTurn, Dice, Game, Outcome, Seat};
use serde_json::json;

use super::{Rule, rule};

type Turn = BotTurn<FourInARow>;

/// Each habit alone, and then in a player who first takes a win or blocks one.
pub(crate) fn all() -> Vec<Rule<FourInARow>> {
    let mut rules = habits();
    for (name, habit) in habits() {
        rules.push(rule(format!("win, else block, else {name}"), move |turn: Turn, dice| {
            let wins = |seat| winning_moves(&turn.view, seat).first().copied();
            wins(turn.seat).or_else(|| wins(1 - turn.seat)).unwrap_or_else(|| habit(turn, dice))
        }));
    }
    rules
}

fn habits() -> Vec<Rule<FourInARow>> {
    let mut rules = vec![
        rule("random", |turn: Turn, dice| turn.any(dice)),
        rule("one of the middle three", |turn, dice| nearest(&turn, 2 + dice.below(3))),
        rule("on top of the last disc", |turn, _| nearest(&turn, last(&turn))),
        rule("beside the last disc", |turn, _| nearest(&turn, (last(&turn) + 1) % 7)),
        rule("opposite the last disc", |turn, _| nearest(&turn, 6 - last(&turn))),
        rule("each column in turn", |turn, _| nearest(&turn, discs(&turn) / 2 % 7)),
        rule("3, 2, 4, 1, 5 in turn", |turn, _| {
            nearest(&turn, [3, 2, 4, 1, 5][discs(&turn) / 2 % 5])
        }),
        rule("the middle, but never under the other's win", |turn, _| {
            best(&turn, |game| winning_moves(game, 1 - turn.seat).is_empty())
        }),
        rule("the most threats", |turn, _| {
            best(&turn, |game| winning_moves(game, turn.seat).len())
        }),
    ];
    for column in 0..4 {
        rules.push(rule(format!("nearest column {column}"), move |turn, _| nearest(&turn, column)));
    }
    rules
}

/// Where a disc of `seat` would win, whoever's turn it is.
pub(crate) fn winning_moves(game: &FourInARow, seat: Seat) -> Vec<Move> {
    let mut moves = game.actions(seat);
    moves.retain(|action| after(game, seat, action).outcome() == Some(Outcome::win(seat, 2)));
    moves
}

pub(crate) fn after(game: &FourInARow, seat: Seat, action: &Move) -> FourInARow {
    let mut game = game.clone();
    game.act(seat, action, &mut Dice::seeded(0)).unwrap();
    game
}

fn nearest(turn: &Turn, column: usize) -> Move {
    *turn.actions.iter().min_by_key(|action| action.column.abs_diff(column)).unwrap()
}

/// The move that leads to the most `merit`, and of several the nearest the middle.
fn best<T: Ord>(turn: &Turn, merit: impl Fn(&FourInARow) -> T) -> Move {
    let key = |action: &&Move| {
        (merit(&after(&turn.view, turn.seat, action)), Reverse(action.column.abs_diff(3)))
    };
    *turn.actions.iter().max_by_key(key).unwrap()
}

/// The last disc's column, or the middle one.
fn last(turn: &Turn) -> usize {
    json!(turn.view)["last"][0].as_u64().map_or(3, |column| column as usize)
}

fn discs(turn: &Turn) -> usize {
    42 - json!(turn.view)["columns"].to_string().matches("null").count()
}

//! The rules, as stories and as properties of any sequence of commands.

mod absence;
mod endings;
mod fair_play;
mod lobbies;
mod names;
mod properties;

use std::sync::LazyLock;

use chrono::TimeDelta;
use parlor_rules::{Difficulty, PlayerId, Time};
use rand::{SeedableRng, rngs::StdRng};

use super::*;
use crate::rules::puzzle::{Cell, Digit, Puzzle, Seat};

static PUZZLE: LazyLock<Puzzle> =
    LazyLock::new(|| Puzzle::generate(Difficulty::Easy, &mut StdRng::seed_from_u64(1)));

/// So many seconds after every test's match began.
fn at(seconds: i64) -> Time {
    Time::UNIX_EPOCH + TimeDelta::days(20_000) + TimeDelta::seconds(seconds)
}

fn human(name: &str) -> Player {
    Player::human(PlayerId::new(name), name, 1000)
}

fn duel() -> Match {
    Match::start(Kind::Ranked, Difficulty::Easy, PUZZLE.clone(), [human("ann"), human("bo")], at(0))
}

/// A match against a bot that fills a cell every ten seconds.
fn race(kind: Kind, rating: u32) -> Match {
    let players = [Player { rating, ..human("ann") }, Player::bot("Bo Berg", rating)];
    let plan = (0..18).map(|nth| {
        let (cell, digit) = right(Seat::Two, nth);
        PlannedMove { after: TimeDelta::seconds(10 * (nth as i64 + 1)), cell, digit }
    });
    Match::start(kind, Difficulty::Easy, PUZZLE.clone(), players, at(0)).with_plan(plan)
}

fn right(seat: Seat, nth: usize) -> (Cell, Digit) {
    let cell = PUZZLE.blanks(seat).nth(nth).unwrap();
    (cell, PUZZLE.solution().get(cell).unwrap())
}

fn wrong(seat: Seat, nth: usize) -> (Cell, Digit) {
    let (cell, digit) = right(seat, nth);
    (cell, Digit::new(digit.get() % 9 + 1).unwrap())
}

fn play(duel: &mut Match, seat: Seat, (cell, digit): (Cell, Digit), seconds: i64) -> Outcome {
    duel.play(seat, cell, digit, at(seconds)).unwrap()
}

#[track_caller]
fn assert_decided(duel: &Match, winner: Option<Seat>, reason: Reason, seconds: i64) {
    let ending = Ending { at: at(seconds), verdict: Some(Verdict { winner, reason }) };
    assert_eq!(duel.game().unwrap().ending, Some(ending));
}

//! Squares' rules, tested through their public commands.

mod amendments;
mod draw;
mod entry;
mod false_reports;
mod game;
mod holds;
mod money;
mod names;
mod pools;
mod seasons;
mod settle;

use chrono::TimeDelta;
use parlor_rules::{
    PlayerId, Time,
    money::{Cents, Period, Wallet, WalletError},
};
use rand::{SeedableRng, rngs::StdRng};

use super::*;

const KICK_OFF: i64 = 3600;
const WEEK: i64 = 7 * 24 * 3600;

fn at(seconds: i64) -> Time {
    Time::UNIX_EPOCH + TimeDelta::seconds(seconds)
}

fn upcoming() -> Game {
    Game::new(at(KICK_OFF), at(0))
}

fn priced(cents: u64) -> Offer {
    Offer { price: Cents::new(cents), ..Offer::default() }
}

fn open(offer: Offer, seed: u64) -> Board {
    let terms = Terms::new(offer).unwrap();
    Board::open(terms, &upcoming(), at(0), &mut StdRng::seed_from_u64(seed)).unwrap()
}

fn buyer(name: impl ToString) -> Buyer {
    Buyer { id: PlayerId::new(name.to_string()), is_guest: false, balance: Wallet::CEILING }
}

fn buy(
    board: &mut Board,
    buyer: &Buyer,
    indexes: impl IntoIterator<Item = i64>,
) -> Result<Entered, EntryError> {
    board.enter(buyer, &Selection::new(indexes).unwrap(), &upcoming(), at(1))
}

/// A drawn board on which the player called `n % owners` has square `n`.
fn full(offer: Offer, owners: i64, seed: u64) -> Board {
    let mut board = open(offer, seed);
    for owner in 0..owners {
        buy(&mut board, &buyer(owner), (owner..100).step_by(owners as usize)).unwrap();
    }
    board.settle(&upcoming(), at(2)).unwrap();
    board
}

fn live(completed: i64, home: &[i64], away: &[i64]) -> Report {
    let points = LineScore::new(home, away).unwrap();
    Report::new(GameStatus::Live, Some(completed), Some(points), None).unwrap()
}

fn finished(home: &[i64], away: &[i64]) -> Report {
    Report::new(GameStatus::Final, None, Some(LineScore::new(home, away).unwrap()), None).unwrap()
}

fn notice(status: GameStatus, start: Option<i64>) -> Report {
    Report::new(status, None, None, start.map(at)).unwrap()
}

/// A game that has heard these reports, each so many seconds after kick-off.
fn heard(reports: &[(i64, Source, Report)]) -> Game {
    let mut game = upcoming();
    for (seconds, source, report) in reports {
        game.report(report, *source, at(KICK_OFF + seconds)).unwrap();
    }
    game
}

fn official(game: &Game, period: Period, seconds: i64) -> Option<(u16, u16)> {
    let mut game = game.clone();
    game.advance(at(KICK_OFF + seconds));
    game.official(period).map(|score| (score.home, score.away))
}

/// A game whose `report`, given by hand at kick-off, has stood for long enough.
fn standing(report: &Report) -> Game {
    let mut game = upcoming();
    game.report(report, Source::Operator, at(KICK_OFF)).unwrap();
    game.advance(at(KICK_OFF) + HOLD);
    game
}

/// What the board has paid to players, in order, in cents.
fn credits(board: &Board) -> Vec<(String, u64)> {
    let paid = board.movements().into_iter().filter(|movement| movement.change > 0);
    paid.map(|movement| (movement.player.to_string(), movement.change.unsigned_abs())).collect()
}

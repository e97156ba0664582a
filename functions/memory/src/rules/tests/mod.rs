mod dealing;
mod moves;
mod properties;
mod time;

use chrono::TimeDelta;
use parlor_rules::{PlayerId, Time};

use super::*;

const END: Options = Options { match_keeps_turn: false, when_both_out: WhenBothOut::End };
const WAIT: Options = Options { when_both_out: WhenBothOut::Wait, ..END };

/// The time `hours` after every test's puzzle is dealt.
fn hour(hours: i64) -> Time {
    "2026-02-14T09:00:00Z".parse::<Time>().unwrap() + TimeDelta::hours(hours)
}

fn deal(deck: Deck, options: Options) -> Puzzle {
    let couple = [PlayerId::new("ben"), PlayerId::new("ana")];
    Puzzle::deal(PuzzleId::on(hour(0)), couple, deck, options, hour(0))
}

/// A puzzle whose pairs lie side by side: 0 and 1, 2 and 3, and so on.
fn puzzle(options: Options) -> Puzzle {
    deal(Deck::arranged(std::array::from_fn(|index| index as u8 / 2)).unwrap(), options)
}

fn try_move(
    puzzle: &mut Puzzle,
    seat: Seat,
    cards: [u8; 2],
    turn_number: Option<u32>,
    now: Time,
) -> Result<Move, MoveError> {
    let [first, second] = cards.map(|card| format!("card_{card}"));
    puzzle.play(seat, [&first, &second], turn_number, now)
}

/// Makes a move for whoever is current at `now`.
fn play(puzzle: &mut Puzzle, cards: [u8; 2], now: Time) -> Move {
    puzzle.advance(now);
    let Turn { seat, number, .. } = puzzle.turn();
    try_move(puzzle, seat, cards, Some(number), now).unwrap()
}

fn miss(puzzle: &mut Puzzle, now: Time) -> Move {
    play(puzzle, [13, 15], now)
}

fn flips(puzzle: &Puzzle) -> [u8; 2] {
    Seat::BOTH.map(|seat| puzzle.allowance(seat).flips)
}

//! Packed bytes name no field and no variant, so only frozen bytes can show that a type has changed.
//! The frozen views say what each item's bytes mean; these tests say that there are bytes for all.

use std::collections::BTreeSet;

use parlor_core::wallet::{Cause, Line};
use parlor_memory::{
    StoredPuzzle,
    rules::{self as memory, EndReason, WhenBothOut},
};
use parlor_platform::{
    Time,
    store::{Record, Row, encode},
};
use parlor_rules::{
    Difficulty,
    money::{MovementKind, Period},
};
use parlor_squares::{
    StoredBoard, StoredGame,
    rules::{self as squares, BoardStatus, GameStatus, RefundReason},
};
use parlor_sudoku::{
    StoredMatch,
    rules::{Kind, Reason, Settlement, Stage, puzzle::Seat},
};
use serde_json::Value;

use super::worlds::frozen::{Frozen, to_item};

/// Fails unless each pattern matches one of the values. The patterns must be exhaustive, so a new
/// variant stops this from compiling until it is listed.
macro_rules! assert_frozen {
    ($values:expr => $($pattern:pat),+) => {{
        let mut missing = BTreeSet::from([$(stringify!($pattern)),+]);
        for value in $values {
            missing.remove(match value { $($pattern => stringify!($pattern)),+ });
        }
        assert!(missing.is_empty(), "no frozen item has {missing:?} in {}", stringify!($values));
    }};
}

fn items_of(kind: &str) -> Vec<Value> {
    let mut items = Frozen::all_items();
    items.retain(|item| item["kind"]["S"] == kind);
    assert!(!items.is_empty(), "no {kind} is frozen");
    items
}

fn open<T: Record>(item: &Value) -> T {
    Row::from_item(to_item(item)).unwrap().open().unwrap().unwrap()
}

fn records<T: Record>() -> Vec<T> {
    items_of(T::KIND).iter().map(open).collect()
}

fn assert_written_as_frozen<T: Record>() {
    for item in items_of(T::KIND) {
        let (then, now) = (to_item(&item), encode(&open::<T>(&item), Time::UNIX_EPOCH).unwrap());
        for name in ["pk", "sk", "format", "status", "body"] {
            assert_eq!(now.get(name), then.get(name), "{name} of {}", item["pk"]);
        }
    }
}

#[test]
fn a_frozen_item_is_written_again_to_the_same_bytes() {
    assert_written_as_frozen::<StoredBoard>();
    assert_written_as_frozen::<StoredMatch>();
    assert_written_as_frozen::<StoredPuzzle>();
    assert_written_as_frozen::<Line>();
}

#[test]
fn every_variant_of_a_board_is_frozen() {
    use BoardStatus::*;
    use RefundReason::*;
    let stored = records::<StoredBoard>();
    let boards = || stored.iter().map(|stored| &stored.board);
    let offers = || boards().map(|board| board.terms().offer());
    let payouts = || boards().flat_map(|board| board.payouts());

    assert_frozen!(boards().map(|it| it.status()) => Open, SoldOut, Full, Active, Closed, Refunding, Refunded);
    assert_frozen!(boards().map(|it| it.refund_reason()) =>
        None, Some(NotSoldOut), Some(BoardCancelled), Some(GameCancelled));
    assert_frozen!(boards().map(|it| it.draw()) => None, Some(_));
    assert_frozen!(boards().map(|it| it.rake_taken().is_zero()) => true, false);
    assert_frozen!(stored.iter().map(|it| &it.next_board_id) => None, Some(_));
    assert_frozen!(offers().map(|it| it.prize.is_zero()) => true, false);
    assert_frozen!(offers().map(|it| it.pay_reversed) => true, false);
    assert_frozen!(offers().map(|it| it.auto_renew) => true, false);
    assert_frozen!(offers().map(|it| it.guests_allowed) => true, false);
    assert_frozen!(payouts().map(|it| it.period) => Period::Q1, Period::Q2, Period::Q3, Period::Final);
    assert_frozen!(payouts().map(|it| it.prizes.len() > 1) => true, false);
}

#[test]
fn every_variant_of_a_match_is_frozen() {
    use Difficulty::*;
    use Seat::*;
    let stored = records::<StoredMatch>();
    let matches = || stored.iter().map(|stored| &stored.duel);
    let games = || matches().filter_map(|it| it.game());
    let sides = || games().flat_map(|game| &game.sides);
    let endings = || games().filter_map(|game| game.ending);
    let verdicts = || endings().filter_map(|ending| ending.verdict);

    assert_frozen!(matches().map(|it| it.kind) => Kind::Ranked, Kind::Private, Kind::Practice, Kind::Rematch);
    assert_frozen!(matches().map(|it| it.difficulty) => Easy, Medium, Hard, Expert);
    assert_frozen!(matches().map(|it| &it.stage) =>
        Stage::Lobby { closed_at: None, .. }, Stage::Lobby { closed_at: Some(_), .. }, Stage::Game(_));
    assert_frozen!(games().map(|it| it.plan.is_empty()) => true, false);
    assert_frozen!(games().map(|it| it.claim.map(|claim| claim.by)) => None, Some(One), Some(Two));
    assert_frozen!(games().map(|it| it.ending.map(|ending| ending.verdict)) => None, Some(None), Some(Some(_)));
    assert_frozen!(games().map(|it| it.settlement) => None, Some(Settlement::Rated(_)), Some(Settlement::Learnt));
    assert_frozen!(games().map(|it| it.rematch.map(|it| it.requested_by)) => None, Some(One), Some(Two));
    assert_frozen!(games().map(|it| it.rematch.map(|it| it.agreed)) => None, Some(true), Some(false));
    assert_frozen!(sides().map(|it| &it.player.id) => None, Some(_));
    assert_frozen!(sides().map(|it| it.idle) => true, false);
    assert_frozen!(sides().flat_map(|it| &it.moves).map(|it| it.correct) => true, false);
    assert_frozen!(verdicts().map(|it| it.winner) => None, Some(One), Some(Two));
    assert_frozen!(verdicts().map(|it| it.reason) =>
        Reason::Completion, Reason::Errors, Reason::Forfeit, Reason::Timeout);
    // A view calls a rematch private too, so it would not show those two changing places.
    assert!(stored.iter().all(|it| it.code.is_some() == (it.duel.kind == Kind::Private)));
}

#[test]
fn every_variant_of_a_puzzle_is_frozen() {
    use memory::Seat::{self, *};
    let unpack = |item: &Value| {
        let body = &to_item(item)["body"];
        postcard::from_bytes(body.as_m().unwrap()["puzzle"].as_b().unwrap().as_ref()).unwrap()
    };
    let all: Vec<memory::Puzzle> = items_of(StoredPuzzle::KIND).iter().map(unpack).collect();
    let puzzles = || all.iter();
    let seats = || puzzles().flat_map(|puzzle| Seat::BOTH.map(|seat| (puzzle, seat)));
    let moves = || puzzles().flat_map(|puzzle| puzzle.moves());

    assert_frozen!(puzzles().map(|it| it.options().when_both_out) => WhenBothOut::End, WhenBothOut::Wait);
    assert_frozen!(puzzles().map(|it| it.options().match_keeps_turn) => true, false);
    assert_frozen!(puzzles().map(|it| it.ending().map(|ending| ending.reason)) =>
        None, Some(EndReason::Cleared), Some(EndReason::OutOfFlips), Some(EndReason::Expired));
    assert_frozen!(puzzles().map(|it| it.turn().seat) => First, Second);
    assert_frozen!(puzzles().map(|it| (it.ending(), it.turn().expires_at)) =>
        (None, None), (None, Some(_)), (Some(_), _));
    assert_frozen!(seats().map(|(it, seat)| it.pending_card(seat)) => None, Some(_));
    assert_frozen!(seats().map(|(it, seat)| it.allowance(seat).resets_at) => None, Some(_));
    assert_frozen!(seats().map(|(it, seat)| (seat, it.reminder(seat))) =>
        (First, None), (First, Some(_)), (Second, None), (Second, Some(_)));
    assert_frozen!(moves().map(|it| it.seat) => First, Second);
    assert_frozen!(moves().map(|it| it.pair) => None, Some(_));
    assert_frozen!(moves().map(|it| it.next) => None, Some(First), Some(Second));
}

#[test]
fn every_status_of_a_game_and_every_cause_of_a_ledger_line_is_frozen() {
    use GameStatus::*;
    use MovementKind::*;
    let rules = |item: &Value| {
        let game = to_item(item)["body"].as_m().unwrap()["game"].clone();
        serde_dynamo::from_attribute_value(game).unwrap()
    };
    let games: Vec<squares::Game> = items_of(StoredGame::KIND).iter().map(rules).collect();
    let is_held =
        |it: &squares::Game| it.periods_completed() > 1 && it.official(Period::Q2).is_none();

    assert_frozen!(games.iter().map(|it| it.status()) => Scheduled, Live, Final, Postponed, Cancelled);
    assert_frozen!(games.iter().map(|it| it.is_disputed()) => true, false);
    assert_frozen!(games.iter().map(is_held) => true, false);
    assert_frozen!(records::<Line>().into_iter().map(|it| it.cause) =>
        Cause::Adjustment { .. },
        Cause::Board { kind: EntryFee, .. },
        Cause::Board { kind: Winnings(Period::Q1), .. },
        Cause::Board { kind: Winnings(Period::Q2), .. },
        Cause::Board { kind: Winnings(Period::Q3), .. },
        Cause::Board { kind: Winnings(Period::Final), .. },
        Cause::Board { kind: Refund, .. });
}

/// By name, since the type is private. A new type needs a kind of item of its own.
#[test]
fn every_type_of_notification_is_frozen() {
    let items = items_of("notification");
    let values_of = |field: &str| {
        let values =
            items.iter().filter_map(|it| it["body"]["M"]["news"]["M"][field]["S"].as_str());
        Vec::from_iter(BTreeSet::from_iter(values)).join(" ")
    };

    assert_eq!(
        values_of("type"),
        "board_entry board_full match_finished match_started puzzle_completed refund winnings your_turn"
    );
    assert_eq!(values_of("outcome"), "drew lost won");
}

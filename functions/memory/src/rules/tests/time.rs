use super::*;
use Seat::{First, Second};

#[test]
fn a_turn_lapses_at_five_hours_and_not_before() {
    let mut puzzle = puzzle(END);
    let just_in_time = hour(5) - TimeDelta::milliseconds(1);
    assert!(try_move(&mut puzzle.clone(), First, [0, 1], None, just_in_time).is_ok());

    for number in [None, Some(1)] {
        let late = try_move(&mut puzzle, First, [0, 1], number, hour(5));
        assert!(matches!(late, Err(MoveError::TurnExpired(turn)) if turn.seat == Second));
    }
    let much_later = try_move(&mut puzzle, First, [0, 1], Some(1), hour(10));
    assert!(matches!(much_later, Err(MoveError::StaleTurn(turn)) if turn.number == 3));
}

#[test]
fn a_lapse_costs_flips_only_if_a_card_was_turned_over() {
    let mut puzzle = puzzle(END);
    puzzle.turn_over(First, "card_0", None, hour(1)).unwrap();

    puzzle.advance(hour(10));

    assert_eq!(flips(&puzzle), [4, 6]);
    assert_eq!(puzzle.pending_card(First), None);
}

#[test]
fn a_turn_lapses_to_a_partner_who_recharges_at_that_instant() {
    let mut puzzle = puzzle(END);
    for _ in 0..5 {
        miss(&mut puzzle, hour(0));
    }
    puzzle.turn_over(Second, "card_0", None, hour(0)).unwrap();

    puzzle.advance(hour(5));

    assert!(puzzle.can_play(First));
    assert_eq!(flips(&puzzle), [6, 0]);
    assert_eq!(puzzle.allowance(Second).resets_at, Some(hour(10)));
}

#[test]
fn a_waiting_puzzle_pauses_until_the_first_recharge() {
    let mut puzzle = puzzle(WAIT);
    for h in 1..=6 {
        miss(&mut puzzle, hour(h));
    }
    assert_eq!((puzzle.current(), puzzle.turn().expires_at), (Some(First), None));
    assert_eq!((puzzle.reminder(First), puzzle.next_deadline()), (None, Some(hour(10))));

    puzzle.advance(hour(10));

    assert_eq!(flips(&puzzle), [6, 0]);
    assert_eq!((puzzle.turn().number, puzzle.turn().expires_at), (7, Some(hour(15))));
    assert_eq!(puzzle.reminder(First), Some(Reminder { turn_number: 7, at: hour(10) }));
    assert_eq!(puzzle.refresh_at(), Some(hour(11)));
}

#[test]
fn six_days_away_bring_one_reminder_each() {
    let mut puzzle = puzzle(END);

    puzzle.advance(hour(6 * 24));

    let turn = puzzle.turn();
    assert_eq!((turn.number, turn.seat, turn.started_at), (29, First, hour(140)));
    assert_eq!(puzzle.reminder(Second), Some(Reminder { turn_number: 2, at: hour(5) }));
    assert_eq!(puzzle.reminder(First), Some(Reminder { turn_number: 3, at: hour(10) }));
    assert_eq!(puzzle.refresh_at(), Some(hour(145)));
    assert_eq!(puzzle.next_deadline(), Some(hour(168)));

    miss(&mut puzzle, hour(144));
    assert_eq!(puzzle.reminder(Second), Some(Reminder { turn_number: 30, at: hour(144) }));
    assert_eq!(puzzle.next_deadline(), Some(hour(149)));
}

#[test]
fn a_puzzle_ends_after_seven_days_with_the_pairs_found() {
    let mut puzzle = puzzle(WAIT);
    miss(&mut puzzle, hour(0));
    play(&mut puzzle, [0, 1], hour(0));

    puzzle.advance(hour(1000));

    assert_eq!(puzzle.ending(), Some(Ending { reason: EndReason::Expired, at: hour(168) }));
    assert_eq!((puzzle.winner(), puzzle.love_points()), (Some(Second), Some(10)));
}

#[test]
fn a_slow_clock_cannot_date_a_move_before_the_last_change() {
    let mut puzzle = puzzle(END);
    miss(&mut puzzle, hour(2));

    assert_eq!(miss(&mut puzzle, hour(1)).at, hour(2));
}

use super::*;
use Seat::{First, Second};

#[test]
fn the_turn_passes_after_a_match_and_after_a_miss() {
    let mut puzzle = puzzle(END);

    let found = play(&mut puzzle, [0, 1], hour(0));
    let missed = miss(&mut puzzle, hour(1));

    assert!(found.pair.is_some() && found.turn_advanced());
    assert!(missed.pair.is_none() && missed.turn_advanced());
    assert_eq!(Seat::BOTH.map(|seat| puzzle.pairs(seat)), [1, 0]);
    assert_eq!((puzzle.turn().number, puzzle.turn().expires_at), (3, Some(hour(6))));
}

#[test]
fn a_match_keeps_the_turn_if_asked_but_only_while_flips_last() {
    let mut puzzle = puzzle(Options { match_keeps_turn: true, ..END });

    let next = [[0, 1], [2, 3], [4, 5]].map(|cards| play(&mut puzzle, cards, hour(0)).next);

    assert_eq!(next, [Some(First), Some(First), Some(Second)]);
    assert_eq!(miss(&mut puzzle, hour(0)).next, Some(Second), "the partner has no flips");
    assert_eq!(puzzle.reminder(Second), None, "whoever has just moved needs no reminder");
}

#[test]
fn six_moves_end_the_short_game() {
    let mut puzzle = puzzle(END);
    play(&mut puzzle, [0, 1], hour(0));
    assert_eq!((puzzle.winner(), puzzle.love_points()), (None, None));

    let left = [(); 5].map(|()| miss(&mut puzzle, hour(1)).flips_left);

    assert_eq!(left, [4, 2, 2, 0, 0]);
    assert_eq!(puzzle.ending(), Some(Ending { reason: EndReason::OutOfFlips, at: hour(1) }));
    assert_eq!((puzzle.winner(), puzzle.love_points()), (Some(First), Some(10)));
    assert_eq!((puzzle.refresh_at(), puzzle.next_deadline()), (None, None));
}

#[test]
fn a_cleared_board_earns_the_bonus() {
    let mut puzzle = puzzle(WAIT);
    for pair in 0..8 {
        play(&mut puzzle, [2 * pair, 2 * pair + 1], hour(if pair < 6 { 0 } else { 5 }));
    }

    assert_eq!(puzzle.ending().unwrap().reason, EndReason::Cleared);
    assert_eq!((puzzle.winner(), puzzle.love_points()), (None, Some(130)));
    assert_eq!(puzzle.moves()[7].next, None);
}

#[test]
fn each_check_comes_before_the_next() {
    let mut puzzle = puzzle(WAIT);
    play(&mut puzzle, [0, 1], hour(0));
    let turn = puzzle.turn();
    let mut refusal = |seat, cards, number, h| try_move(&mut puzzle, seat, cards, number, hour(h));

    assert!(matches!(refusal(First, [0, 99], Some(1), 999), Err(MoveError::StaleTurn(_))));
    assert_eq!(refusal(Second, [2, 3], Some(3), 0), Err(MoveError::StaleTurn(turn)));
    assert_eq!(refusal(First, [0, 99], None, 999), Err(MoveError::NotActive));
    assert_eq!(refusal(First, [0, 99], None, 0), Err(MoveError::NotYourTurn(turn)));
    assert_eq!(refusal(Second, [0, 99], None, 0), Err(MoveError::UnknownCard(1)));
    assert_eq!(refusal(Second, [0, 0], None, 0), Err(MoveError::SameCard));
    let matched = Position::of_card("card_0").unwrap();
    assert_eq!(refusal(Second, [2, 0], None, 0), Err(MoveError::AlreadyMatched(matched)));

    for _ in 0..5 {
        miss(&mut puzzle, hour(0));
    }
    let paused = try_move(&mut puzzle, First, [0, 99], None, hour(0));
    assert_eq!(paused, Err(MoveError::InsufficientFlips));
}

#[test]
fn a_retry_gets_the_first_outcome_and_changes_nothing() {
    let mut puzzle = puzzle(END);
    let first = play(&mut puzzle, [0, 2], hour(0));
    let before = puzzle.clone();

    assert_eq!(try_move(&mut puzzle, First, [0, 2], None, hour(1)), Ok(first));
    assert_eq!(try_move(&mut puzzle, First, [2, 0], Some(1), hour(1)), Ok(first));
    assert_eq!(puzzle, before);
    assert!(puzzle.cards_of(&first).iter().all(|card| card.face.is_some()));

    miss(&mut puzzle, hour(1));
    assert_eq!(try_move(&mut puzzle, First, [0, 2], Some(1), hour(1)), Ok(first));
    assert!(puzzle.cards_of(&first).iter().all(|card| card.face.is_none()));
}

#[test]
fn the_partners_move_is_not_ones_own_to_retry() {
    let mut puzzle = puzzle(END);
    play(&mut puzzle, [0, 2], hour(0));

    let numbered = try_move(&mut puzzle, Second, [0, 2], Some(1), hour(0));
    let unnumbered = try_move(&mut puzzle, Second, [0, 2], None, hour(0));

    assert!(matches!(numbered, Err(MoveError::StaleTurn(_))));
    assert_eq!(unnumbered.unwrap().turn_number, 2);
}

#[test]
fn turning_a_card_over_commits_the_player_to_it() {
    let mut puzzle = puzzle(END);
    let card = puzzle.turn_over(First, "card_4", None, hour(0)).unwrap();
    let before = puzzle.clone();
    let committed = MoveError::CommittedTo(card.position);

    assert_eq!(puzzle.turn_over(First, "card_4", None, hour(1)), Ok(card));
    assert_eq!(puzzle.turn_over(First, "card_5", None, hour(1)), Err(committed));
    assert_eq!(try_move(&mut puzzle, First, [5, 6], None, hour(1)), Err(committed));
    assert_eq!(puzzle, before);
    assert_eq!(Seat::BOTH.map(|seat| puzzle.pending_card(seat)), [Some(card), None]);

    assert_eq!(play(&mut puzzle, [5, 4], hour(1)).pair, card.face);
    assert_eq!(flips(&puzzle), [4, 6]);
    assert_eq!(Seat::BOTH.map(|seat| puzzle.pending_card(seat)), [None, None]);
}

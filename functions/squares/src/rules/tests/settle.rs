use super::*;

const LATER: i64 = KICK_OFF + 200;

fn cents(board: &Board) -> Vec<u64> {
    credits(board).into_iter().map(|(_, cents)| cents).collect()
}

#[test]
fn odd_cents_go_to_the_final_and_the_rake_is_taken_at_the_close() {
    let mut board = full(Offer { rake_bps: 333, ..priced(7) }, 100, 1);

    board.settle(&standing(&live(3, &[7; 3], &[3; 3])), at(LATER)).unwrap();
    assert_eq!((board.held().get(), board.rake_taken().get()), (193, 0));

    board.settle(&standing(&finished(&[7; 4], &[3; 4])), at(LATER)).unwrap();
    assert_eq!(cents(&board), [169, 169, 169, 170]);
    assert_eq!((board.held().get(), board.rake_taken().get()), (0, 23));
    assert_eq!((board.status(), board.next_deadline()), (BoardStatus::Closed, None));
    assert_eq!(board.cancel(at(LATER)), Err(AlreadyClosed));
}

#[test]
fn the_reversed_square_shares_the_prize_unless_the_digits_are_a_double() {
    let offer = Offer { pay_reversed: true, ..priced(1) };
    let game = standing(&live(2, &[4, 3], &[7, 0]));
    let (mut many, mut one) = (full(offer.clone(), 100, 1), full(offer, 1, 1));

    many.settle(&game, at(LATER)).unwrap();
    one.settle(&game, at(LATER)).unwrap();

    let prizes = many.payouts().iter().flat_map(|payout| &payout.prizes);
    let prizes: Vec<_> =
        prizes.map(|won| format!("{} {}", won.coordinate, won.amount.get())).collect();
    assert_eq!(prizes, ["74 13", "47 12", "77 25"]);
    assert_eq!(cents(&one), [25, 25]);
}

#[test]
fn a_free_board_holds_nothing_and_its_prizes_enter_as_they_are_paid() {
    let mut board = full(Offer { prize: Cents::new(1000), ..Offer::default() }, 100, 1);

    board.settle(&standing(&live(1, &[7], &[0])), at(LATER)).unwrap();
    board.cancel(at(LATER)).unwrap();
    board.settle(&upcoming(), at(LATER)).unwrap();

    assert_eq!((board.held().get(), board.sponsored().get()), (0, 250));
    assert_eq!((board.status(), cents(&board)), (BoardStatus::Refunded, vec![250]));
}

#[test]
fn ninety_nine_owners_are_refunded_once_each_in_steps() {
    let mut board = open(priced(500), 1);
    for owner in 0..99 {
        buy(&mut board, &buyer(owner), [owner]).unwrap();
    }

    for refunded in [25, 50, 75, 99, 99] {
        board.settle(&upcoming(), at(KICK_OFF)).unwrap();
        assert_eq!(credits(&board).len(), refunded);
        assert_eq!(board.next_deadline().is_some(), refunded < 99);
        assert_eq!(buy(&mut board, &buyer("late"), [99]), Err(EntryError::GameStarted));
    }
    assert_eq!(credits(&board), (0..99).map(|owner| (owner.to_string(), 500)).collect::<Vec<_>>());
    assert_eq!((board.status(), board.held()), (BoardStatus::Refunded, Cents::ZERO));
}

#[test]
fn a_cancelled_game_refunds_what_is_left_with_odd_cents_to_the_lowest_indexes() {
    let mut board = full(Offer { rake_bps: 1000, ..priced(7) }, 2, 1);
    let mut game = standing(&live(1, &[7], &[0]));
    game.report(&notice(GameStatus::Cancelled, None), Source::Operator, at(LATER)).unwrap();

    board.settle(&game, at(LATER)).unwrap();

    // 543 cents are left: 5 a square, and one more for squares 0 to 42, of which 22 are even.
    assert_eq!(cents(&board), [157, 272, 271]);
    assert_eq!((board.held(), board.rake_taken()), (Cents::ZERO, Cents::ZERO));
    assert_eq!(board.refund_reason(), Some(RefundReason::GameCancelled));
}

#[test]
fn a_frozen_board_pays_no_prize() {
    let mut board = full(priced(100), 1, 1);
    board.cancel(at(5)).unwrap();

    board.settle(&standing(&finished(&[7; 4], &[3; 4])), at(LATER)).unwrap();

    assert_eq!((board.payouts().len(), cents(&board)), (0, vec![10_000]));
}

#[test]
fn a_board_that_holds_too_little_pays_nobody() {
    let mut board = full(priced(100), 1, 1);
    board.held = Cents::new(9999);
    let before = board.clone();

    assert!(board.settle(&standing(&finished(&[7; 4], &[3; 4])), at(LATER)).is_err());
    assert_eq!(board, before);
}

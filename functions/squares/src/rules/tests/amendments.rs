//! Voiding entries and correcting payouts.

use rand::RngExt;

use super::*;

const PAID_ON: Score = Score { home: 7, away: 3 };
const RIGHT: Score = Score { home: 7, away: 6 };

fn id(name: &str) -> PlayerId {
    PlayerId::new(name)
}

/// A board of a hundred owners at a dollar, whose first quarter has paid 2,500 cents.
fn paid(offer: Offer) -> Board {
    let mut board = full(offer, 100, 1);
    board.settle(&standing(&live(1, &[7], &[3])), at(KICK_OFF) + HOLD).unwrap();
    board
}

fn winner(board: &Board, score: Score) -> PlayerId {
    board.payout_for(Period::Q1, score, at(0)).unwrap().prizes[0].player.clone()
}

#[test]
fn a_voided_entry_is_refunded_once_even_if_the_board_is_then_cancelled() {
    let mut board = open(priced(100), 1);
    buy(&mut board, &buyer("ann"), [1, 2]).unwrap();
    buy(&mut board, &buyer("bo"), [3]).unwrap();

    assert_eq!(board.void(&id("ann"), None, at(2)), Ok(Some(Cents::new(200))));
    assert_eq!(board.void(&id("ann"), None, at(3)), Ok(None));
    buy(&mut board, &buyer("cy"), [1]).unwrap();
    board.cancel(at(4)).unwrap();
    board.settle(&upcoming(), at(4)).unwrap();

    let postings = board.postings().into_iter().map(|it| format!("{} {}", it.player, it.change));
    let due = ["ann -200", "bo -100", "ann 200", "cy -100", "cy 100", "bo 100"];
    assert_eq!(Vec::from_iter(postings), due);
    assert_eq!(board.void(&id("bo"), None, at(5)), Err(VoidError::NotOpen));
    assert_eq!(board.void(&id("ann"), Some(1), at(5)), Err(VoidError::NoSuchEntry));
}

#[test]
fn postings_and_entry_numbers_never_change_however_entries_and_voids_are_mixed() {
    for seed in 0..200 {
        let (mut rng, mut board) = (StdRng::seed_from_u64(seed), open(priced(seed % 3), seed));
        let mut made = Vec::new();
        for _ in 0..40 {
            let (before, player) = (board.postings(), buyer(rng.random_range(0..4)));
            if rng.random_ratio(1, 3) {
                let number = rng.random_bool(0.5).then(|| rng.random_range(0..=made.len()));
                let _ = board.void(&player.id, number, at(2));
            } else if buy(&mut board, &player, [rng.random_range(0..20)]) == Ok(Entered::Now) {
                made.extend(board.entries().last().cloned());
            }

            assert!(board.postings().starts_with(&before), "seed {seed}");
            assert!(board.numbered_entries().all(|(number, entry)| made[number] == *entry));
            let paid_in = -board.postings().iter().map(|it| it.change).sum::<i64>();
            assert_eq!(board.held().signed(), paid_in, "seed {seed}");
        }
    }
}

#[test]
fn a_correction_pays_the_right_owner_and_takes_back_what_there_is() {
    let mut board = paid(priced(100));
    let (wrong, right, held) = (winner(&board, PAID_ON), winner(&board, RIGHT), board.held());

    for _ in 0..2 {
        board.correct(1, (Period::Q1, RIGHT), |_| true, at(9000)).unwrap();
        board.take_back(vec![(wrong.clone(), Cents::new(1000))], at(9000));
    }

    let received = [(wrong, Cents::new(1500)), (right.clone(), Cents::new(2500))];
    assert_eq!(board.received(Period::Q1), received);
    assert_eq!(board.winners(Period::Q1).unwrap().credits(), [(&right, Cents::new(2500))]);
    assert_eq!((board.held(), board.cost_of_corrections()), (held, 1500));
}

#[test]
fn a_score_that_goes_back_pays_only_what_was_taken() {
    let mut board = paid(priced(100));
    let (first, second) = (winner(&board, PAID_ON), winner(&board, RIGHT));
    board.correct(1, (Period::Q1, RIGHT), |_| true, at(9000)).unwrap();
    board.take_back(vec![(first.clone(), Cents::new(1000))], at(9000));

    board.correct(2, (Period::Q1, PAID_ON), |_| true, at(9001)).unwrap();
    board.take_back(vec![(second, Wallet::CEILING)], at(9001));

    assert_eq!(board.received(Period::Q1), [(first, Cents::new(2500))]);
    assert_eq!(board.cost_of_corrections(), 0);
}

#[test]
fn swapped_digits_move_no_money_where_both_orders_win() {
    let mut board = paid(Offer { pay_reversed: true, ..priced(100) });
    let before = board.postings();

    board.correct(1, (Period::Q1, Score { home: 3, away: 7 }), |_| true, at(9000)).unwrap();

    assert_eq!(board.winners(Period::Q1).unwrap().coordinate.to_string(), "73");
    assert_eq!(board.postings(), before);
    assert_eq!(board.correction(Period::Q1).unwrap().overpaid, []);
}

#[test]
fn a_corrected_score_is_the_one_that_later_reports_dispute() {
    let mut game = standing(&live(1, &[7], &[3]));
    game.report(&live(1, &[7], &[6]), Source::Operator, at(9000)).unwrap();

    assert_eq!(game.correct(Period::Q1), Some((PAID_ON, RIGHT)));
    assert_eq!((game.correct(Period::Q1), game.correct(Period::Q2)), (None, None));
    game.resolve();
    game.report(&live(1, &[7], &[3]), Source::Operator, at(9001)).unwrap();

    assert!(game.is_disputed());
}

#[test]
fn a_delay_after_a_resolved_quarter_does_not_dispute_it_again() {
    let mut game = standing(&live(0, &[], &[]));
    let mut post = |seconds, report| {
        for seconds in [seconds, seconds + 30] {
            game.report(&report, Source::Posted, at(seconds)).unwrap();
        }
        game.advance(at(seconds + 500));
        let was_disputed = game.is_disputed();
        game.resolve();
        (was_disputed, game.is_resolved(Period::Q1))
    };

    assert_eq!(post(5000, live(1, &[7], &[3])), (false, false));
    assert_eq!(post(6000, live(1, &[7], &[6])), (true, true));
    assert_eq!(post(7000, live(0, &[7], &[6])), (false, false));
    assert_eq!(post(8000, live(1, &[7], &[6])), (false, true));
    assert!(!game.remembers_resolution());
}

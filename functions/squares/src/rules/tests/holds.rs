//! What a scoreboard says has to stand before boards act on it.

use GameStatus::{Cancelled, Final, Live, Postponed, Scheduled};
use Source::{Operator, Polled, Posted};

use super::*;

fn on_time() -> Report {
    notice(Scheduled, Some(KICK_OFF))
}

fn later(game: &Game, seconds: i64) -> Game {
    let mut game = game.clone();
    game.advance(at(KICK_OFF + seconds));
    game
}

/// Whether an open board would sell, and why it would be refunded, so many seconds after kick-off.
fn fate(game: &Game, seconds: i64) -> (bool, Option<RefundReason>) {
    let (game, now) = (later(game, seconds), at(KICK_OFF + seconds));
    let mut board = open(priced(100), 1);
    board.settle(&game, now).unwrap();
    let sells = board.enter(&buyer("ada"), &Selection::new([1]).unwrap(), &game, now).is_ok();
    (sells, board.refund_reason())
}

const SELLS: (bool, Option<RefundReason>) = (true, None);
const PAUSED: (bool, Option<RefundReason>) = (false, None);
const KICKED_OFF: (bool, Option<RefundReason>) = (false, Some(RefundReason::NotSoldOut));

#[test]
fn an_early_start_pauses_selling_at_once_and_refunds_only_when_it_has_stood() {
    for start in [live(0, &[], &[]), finished(&[7; 4], &[0; 4]), notice(Scheduled, Some(0))] {
        let posted = heard(&[(-900, Posted, start.clone())]);
        assert_eq!([-900, -781, -780].map(|it| fate(&posted, it)), [PAUSED, PAUSED, KICKED_OFF]);

        let fetched = |times: &[i64]| {
            heard(&Vec::from_iter(times.iter().map(|&it| (it, Polled, start.clone()))))
        };
        assert_eq!([-1, 0].map(|it| fate(&fetched(&[-900, -840]), it)), [PAUSED, KICKED_OFF]);
        assert_eq!(fate(&fetched(&[-900, -780]), -780), KICKED_OFF);

        let denied = heard(&[(-900, Posted, start.clone()), (-870, Posted, on_time())]);
        assert_eq!([-751, -750, 0].map(|it| fate(&denied, it)), [PAUSED, SELLS, KICKED_OFF]);
        assert_eq!(later(&denied, -750), upcoming());
    }
}

#[test]
fn a_postponement_sells_nothing_past_the_old_time_and_refunds_nothing_until_it_is_settled() {
    let placeholder = on_time().with_placeholder_start();
    for off in [notice(Postponed, Some(KICK_OFF)), notice(Scheduled, Some(9000)), placeholder] {
        let stands = heard(&[(-60, Posted, off.clone())]);
        assert_eq!([-1, 0, 59, 60].map(|it| fate(&stands, it)), [SELLS, PAUSED, PAUSED, SELLS]);

        let denied = heard(&[(-60, Posted, off), (10, Posted, on_time())]);
        assert_eq!(fate(&denied, 10), KICKED_OFF);
    }
}

#[test]
fn a_cancellation_shows_at_once_and_is_final_only_when_it_has_stood() {
    let cancelled = heard(&[(-900, Posted, notice(Cancelled, None))]);
    assert_eq!((cancelled.status(), cancelled.is_unconfirmed()), (Cancelled, true));
    assert_eq!(fate(&cancelled, -781), PAUSED);
    assert_eq!(fate(&cancelled, -780), (false, Some(RefundReason::GameCancelled)));

    for source in [Posted, Polled, Operator] {
        let mut game = cancelled.clone();
        game.report(&on_time(), source, at(KICK_OFF - 781)).unwrap();
        assert_eq!(game, upcoming());
    }
}

#[test]
fn a_step_backwards_is_believed_once_it_has_stood_and_disputes_what_was_paid() {
    let (over, running) = (finished(&[7, 0, 0, 0], &[0; 4]), live(0, &[7], &[0]));
    let taken_back = |from: i64| {
        let again = |seconds| (from + seconds, Posted, running.clone());
        later(&heard(&[(0, Posted, over.clone()), again(0), again(30)]), from + 120)
    };

    let (in_time, too_late) = (taken_back(119), taken_back(120));
    assert_eq!((in_time.status(), in_time.is_disputed()), (Live, false));
    assert_eq!(Period::ALL.map(|period| official(&in_time, period, 9999)), [None; 4]);
    assert_eq!((too_late.status(), too_late.is_disputed()), (Live, true));
}

#[test]
fn one_report_with_more_points_than_a_final_is_no_stale_copy_of_it() {
    let game = heard(&[(0, Posted, finished(&[0; 4], &[0; 4])), (30, Posted, live(0, &[7], &[0]))]);

    assert_eq!((later(&game, 150).status(), official(&game, Period::Q1, 9999)), (Live, None));
}

#[test]
fn reports_that_alternate_settle_nothing() {
    let quiet = live(0, &[0], &[0]);
    for source in [Posted, Polled] {
        for (from, one, other) in [
            (0, finished(&[0; 4], &[0; 4]), quiet.clone()),
            (0, live(1, &[7], &[0]), live(1, &[6], &[0])),
            (0, notice(Cancelled, None), quiet.clone()),
            (-3000, quiet.clone(), on_time()),
            (-3000, notice(Scheduled, Some(0)), on_time()),
        ] {
            let turns = [one, other].into_iter().cycle().zip(0..20);
            let game = heard(&Vec::from_iter(turns.map(|(it, n)| (from + 119 * n, source, it))));

            assert_eq!(Period::ALL.map(|period| game.official(period)), [None; 4]);
            assert!(!game.is_cancelled());
            assert!(from == 0 || fate(&game, from + 119 * 19) == PAUSED);
        }
    }
}

#[test]
fn a_scoreboard_never_takes_a_game_back_past_the_operators_word() {
    for by_hand in [live(0, &[3], &[0]), live(2, &[7, 3, 7], &[0; 3])] {
        let lagging = |seconds| (seconds, Posted, on_time());
        let set = heard(&[(-900, Operator, by_hand.clone())]);
        let game = heard(&[(-900, Operator, by_hand.clone()), lagging(-890), lagging(-700)]);
        assert_eq!(fate(&set, -900), KICKED_OFF);
        assert_eq!(later(&game, 0), later(&set, 0));

        let false_final = (-895, Posted, finished(&[9; 4], &[0; 4]));
        let game = heard(&[(-900, Operator, by_hand), false_final, lagging(-890), lagging(-860)]);
        assert_eq!((later(&game, 0).status(), official(&game, Period::Q3, 0)), (Live, None));
    }
}

#[test]
fn an_operator_who_postpones_does_not_vouch_for_a_false_start() {
    let game = heard(&[
        (-900, Posted, finished(&[7; 4], &[0; 4])),
        (-870, Operator, notice(Postponed, None)),
    ]);

    assert_eq!((fate(&game, 600), official(&game, Period::Q1, 600)), (SELLS, None));
}

#[test]
fn a_delay_at_half_time_disputes_nothing() {
    let delayed = |seconds| (seconds, Posted, live(1, &[7, 3], &[0, 0]));
    let resumed = (900, Posted, live(2, &[7, 3, 0], &[0; 3]));
    let game =
        heard(&[(0, Posted, live(2, &[7, 3], &[0, 0])), delayed(300), delayed(500), resumed]);

    assert!(!later(&game, 9999).is_disputed());
}

#[test]
fn a_game_with_a_placeholder_sells_until_it_has_a_time_but_not_for_ever() {
    let untimed = Game::first_reported(&on_time().with_placeholder_start(), Polled, at(0));
    assert!(untimed.has_placeholder_start() && !untimed.has_report_on_hold());
    assert_eq!(fate(&untimed, 2 * WEEK), SELLS);
    assert_eq!(fate(&untimed, 5 * WEEK), (false, Some(RefundReason::GameCancelled)));

    let mut timed = untimed;
    timed.report(&notice(Scheduled, Some(KICK_OFF + 900)), Posted, at(KICK_OFF + 60)).unwrap();
    assert!(!timed.has_placeholder_start());
    assert_eq!([899, 900].map(|it| fate(&timed, it)), [SELLS, KICKED_OFF]);
}

#[test]
fn a_false_report_that_is_the_first_ever_seen_is_undone_too() {
    let points = || Some(LineScore::new(&[7; 4], &[0; 4]).unwrap());
    for first in [
        notice(Cancelled, Some(KICK_OFF)),
        notice(Postponed, Some(KICK_OFF)),
        notice(Scheduled, Some(20)),
        notice(Scheduled, Some(-2 * WEEK)),
        Report::new(Final, None, points(), Some(at(KICK_OFF))).unwrap(),
        Report::new(Final, None, points(), Some(at(-WEEK))).unwrap(),
    ] {
        for source in [Posted, Polled] {
            let mut game = Game::first_reported(&first, source, at(0));
            if game.status() == Scheduled && game.start() == at(20) {
                assert_eq!(fate(&game, 30 - KICK_OFF), PAUSED);
            }
            for seconds in [60, 120, 180] {
                game.report(&on_time(), source, at(seconds)).unwrap();
            }
            assert_eq!(game, upcoming(), "{first:?}");
        }
    }
}

#[test]
fn a_board_that_fills_as_a_false_start_comes_is_renewed_and_does_not_go_active() {
    let mut board = open(Offer { auto_renew: true, ..priced(1) }, 1);
    buy(&mut board, &buyer("ada"), 0..100).unwrap();
    let (game, now) = (heard(&[(-900, Posted, live(0, &[], &[]))]), at(KICK_OFF - 899));

    assert!(board.settle(&game, now).unwrap().renew);
    assert_eq!((board.status(), board.next_deadline()), (BoardStatus::Full, Some(at(KICK_OFF))));
    assert!(board.successor(&game, now, &mut StdRng::seed_from_u64(1)).is_some());
}

#[test]
fn a_false_final_that_version_0_1_0_stored_can_still_be_taken_back() {
    let since = "1970-01-01T01:00:00Z";
    let nil = serde_json::json!({"home": 0, "away": 0});
    let claim = serde_json::json!({"score": nil, "since": since, "needs_fetch": false});
    let stored = serde_json::json!({
        "status": "final", "start": since, "postponed_from": null, "periods_completed": 4,
        "points": [nil, nil, nil, nil], "overridden": 0, "finished_by_hand": false,
        "claims": [claim, claim, claim, claim], "official": [null, null, null, null],
        "disputed": false, "created_at": "1970-01-01T00:00:00Z",
    });
    let mut game: Game = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(serde_json::to_value(&game).unwrap(), stored);
    assert_eq!(official(&game, Period::Final, 120), Some((0, 0)));

    game.report(&live(0, &[7], &[0]), Posted, at(KICK_OFF + 30)).unwrap();
    assert_eq!(official(&game, Period::Final, 9999), None);
}

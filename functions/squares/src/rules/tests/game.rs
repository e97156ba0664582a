use Source::{Operator, Polled, Posted};

use super::*;

#[test]
fn a_completed_period_is_official_after_two_minutes_and_a_running_one_never() {
    let game = heard(&[(0, Operator, live(1, &[7, 3], &[0, 0]))]);

    assert_eq!(game.next_deadline(), Some(at(KICK_OFF + 120)));
    assert_eq!(official(&game, Period::Q1, 119), None);
    assert_eq!(official(&game, Period::Q1, 120), Some((7, 0)));
    assert_eq!(official(&game, Period::Q2, 9999), None);
}

#[test]
fn a_score_that_is_briefly_wrong_restarts_the_hold() {
    for wrong in [6, 14] {
        let game =
            heard(&[(0, Posted, live(1, &[wrong], &[0])), (30, Posted, live(1, &[7], &[0]))]);

        assert_eq!(official(&game, Period::Q1, 149), None);
        assert_eq!(official(&game, Period::Q1, 150), Some((7, 0)));
        assert!(!game.is_disputed());
    }
}

#[test]
fn points_in_the_next_quarter_do_not_restart_the_hold() {
    let game = heard(&[(0, Posted, live(1, &[7], &[0])), (60, Posted, live(1, &[7, 3], &[0, 0]))]);

    assert_eq!(official(&game, Period::Q1, 120), Some((7, 0)));
}

#[test]
fn a_fetched_score_needs_a_fetch_at_the_end_of_its_hold() {
    let fetch = |seconds| (seconds, Polled, live(1, &[7], &[0]));

    assert_eq!(official(&heard(&[fetch(0), fetch(60)]), Period::Q1, 9999), None);
    assert_eq!(official(&heard(&[fetch(0), fetch(120)]), Period::Q1, 120), Some((7, 0)));
    let vouched_for = heard(&[fetch(0), (60, Operator, live(1, &[7], &[0]))]);
    assert_eq!(official(&vouched_for, Period::Q1, 120), Some((7, 0)));
}

#[test]
fn a_tied_fourth_quarter_pays_nothing_and_the_final_includes_overtime() {
    let tied = (0, Posted, live(4, &[7, 0, 0, 3], &[0, 0, 10, 0]));
    let won = (600, Posted, finished(&[7, 0, 0, 3, 6], &[0, 0, 10, 0, 0]));

    assert_eq!(official(&heard(std::slice::from_ref(&tied)), Period::Final, 599), None);
    assert_eq!(official(&heard(&[tied, won]), Period::Final, 720), Some((16, 10)));
}

#[test]
fn a_stale_scoreboard_changes_nothing_even_if_retried_but_an_operator_may_go_backwards() {
    let half = (0, Posted, live(2, &[7, 3], &[0, 0]));
    let mut known = heard(std::slice::from_ref(&half));
    known.advance(at(KICK_OFF + 86_400));
    let all = |game: &Game| {
        let official = Period::ALL.map(|period| game.official(period));
        (game.status(), game.periods_completed(), game.points().clone(), official)
    };

    for stale in [
        live(1, &[7], &[0]),
        notice(GameStatus::Scheduled, None),
        notice(GameStatus::Postponed, None),
    ] {
        let mut game = heard(&[half.clone(), (1, Posted, stale.clone()), (2, Posted, stale)]);
        assert_eq!((game.status(), game.points()), (known.status(), known.points()));
        game.advance(at(KICK_OFF + 86_400));
        assert_eq!(all(&game), all(&known));
        assert!(!game.is_disputed() && !game.has_report_on_hold());
    }
    let back = heard(&[half, (1, Operator, live(1, &[7], &[0]))]);
    assert_eq!((back.periods_completed(), official(&back, Period::Q2, 999)), (1, None));
}

#[test]
fn an_operator_overrides_the_feed_for_the_periods_that_they_complete() {
    let game =
        heard(&[(0, Operator, live(1, &[7], &[0])), (10, Posted, live(2, &[6, 3], &[0, 7]))]);
    assert_eq!(official(&game, Period::Q1, 120), Some((7, 0)));
    assert_eq!(official(&game, Period::Q2, 130), Some((10, 7)));

    let over = heard(&[
        (0, Operator, finished(&[1; 4], &[0; 4])),
        (10, Posted, finished(&[2; 5], &[0; 5])),
    ]);
    assert_eq!(official(&over, Period::Final, 120), Some((4, 0)));
}

#[test]
fn a_late_correction_raises_one_dispute_and_leaves_the_official_score() {
    let correction = live(1, &[10], &[0]);
    let mut game = heard(&[(0, Posted, live(1, &[7], &[0])), (120, Posted, correction.clone())]);
    game.advance(at(KICK_OFF + 239));
    assert!(!game.is_disputed());
    game.advance(at(KICK_OFF + 240));
    assert!(game.is_disputed());
    assert_eq!(official(&game, Period::Q1, 999), Some((7, 0)));

    game.resolve();
    game.report(&live(1, &[7], &[0]), Posted, at(KICK_OFF + 300)).unwrap();
    game.report(&correction, Posted, at(KICK_OFF + 330)).unwrap();
    game.advance(at(KICK_OFF + 999));
    assert!(!game.is_disputed());
}

#[test]
fn a_postponed_game_has_no_kick_off_until_it_gets_a_new_time() {
    let off = (-10, Posted, notice(GameStatus::Postponed, Some(KICK_OFF)));
    let kick_off = |then: Report| {
        heard(&[off.clone(), (200, Posted, then.clone()), (220, Posted, then)]).kick_off()
    };

    assert_eq!(kick_off(notice(GameStatus::Postponed, Some(KICK_OFF))), None);
    assert_eq!(kick_off(notice(GameStatus::Scheduled, Some(KICK_OFF))), None);
    assert_eq!(kick_off(notice(GameStatus::Scheduled, Some(9000))), Some(at(9000)));
    assert_eq!(kick_off(notice(GameStatus::Postponed, Some(9000))), Some(at(9000)));
}

#[test]
fn a_game_that_is_not_over_in_a_week_is_cancelled_for_good() {
    let stalled = heard(&[(0, Operator, live(1, &[7], &[0]))]);
    let unconfirmed = heard(&[(0, Polled, finished(&[7; 4], &[0; 4]))]);

    for (mut game, q1_stands) in [(upcoming(), false), (stalled, true), (unconfirmed, false)] {
        let mut in_two_steps = game.clone();
        in_two_steps.advance(at(KICK_OFF + WEEK - 1));
        assert_ne!(in_two_steps.status(), GameStatus::Cancelled);
        in_two_steps.advance(at(KICK_OFF + WEEK));
        game.advance(at(KICK_OFF + WEEK));

        assert_eq!(game, in_two_steps);
        assert_eq!((game.status(), game.next_deadline()), (GameStatus::Cancelled, None));
        assert_eq!(game.official(Period::Q1).is_some(), q1_stands);
        assert_eq!(game.report(&live(0, &[], &[]), Operator, at(2 * WEEK)), Err(GameCancelled));
    }
}

#[test]
fn cancelling_stops_a_hold_and_the_feed_cannot_cancel_a_finished_game() {
    let cancel = |source| (60, source, notice(GameStatus::Cancelled, None));
    let over = (0, Posted, finished(&[7; 4], &[0; 4]));

    assert_eq!(official(&heard(&[over.clone(), cancel(Operator)]), Period::Q1, 999), None);
    assert_eq!(official(&heard(&[over, cancel(Posted)]), Period::Q1, 999), Some((7, 0)));
}

#[test]
fn a_report_must_make_sense_in_itself() {
    let refusal = |status, completed, home: &[i64], away: &[i64]| {
        let report = |points| Report::new(status, completed, Some(points), None);
        LineScore::new(home, away).and_then(report).unwrap_err()
    };
    use {GameStatus::*, ReportError::*};

    assert_eq!(refusal(Live, Some(1), &[7], &[]), Uneven { home: 1, away: 0 });
    assert_eq!(refusal(Live, Some(1), &[7], &[-3]), Points { team: "away", points: -3 });
    assert_eq!(refusal(Live, Some(2), &[7], &[0]), Completed { completed: 2, listed: 1 });
    assert_eq!(refusal(Live, None, &[7], &[0]), NoPeriods);
    assert_eq!(refusal(Final, None, &[24], &[17]), Unfinished);
    assert_eq!(refusal(Scheduled, None, &[7], &[0]), NotBegun);
    assert_eq!(refusal(Live, Some(0), &[0; 21], &[0; 21]), TooManyPeriods);
}

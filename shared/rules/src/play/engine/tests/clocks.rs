use serde_json::json;

use super::race::*;
use crate::play::{Clock, Seat, engine::*};

#[test]
fn a_bank_runs_only_on_its_turn_and_grows_with_each_action() {
    let mut race = started(2, 0, Clock::bank(100, 5), json!({"passes_when_late": true}));
    step(&mut race, 0, Move::Roll, 30).unwrap();
    step(&mut race, 1, Move::Roll, 40).unwrap();
    let left = |seat: Seat| race.players[seat].time_left(at(50)).num_seconds();
    assert_eq!([left(0), left(1)], [65, 95]);

    race.catch_up(&RACE, at(9999)).unwrap();

    assert_eq!(result(&race), (&[2, 1][..], Reason::Timeout, at(115)), "no pass saves a bank");
}

#[test]
fn turns_that_ran_out_are_played_at_their_own_times_however_late_anyone_looks() {
    let mut late = started(2, 0, Clock::per_turn(60), json!({"passes_when_late": true}));
    let mut watched = late.clone();

    late.catch_up(&RACE, at(200)).unwrap();
    (1..=200).for_each(|second| watched.catch_up(&RACE, at(second)).unwrap());

    assert_eq!(late, watched);
    let log: Vec<_> =
        late.log.recent().iter().map(|entry| (entry.seat, entry.kind, entry.at)).collect();
    assert_eq!(
        log,
        [(0, 60), (1, 120), (0, 180)].map(|(seat, s)| (seat, EntryKind::Timeout, at(s)))
    );
    assert_eq!(late.act(&RACE, 1, 0, &json!("Roll"), at(200)), Err(MatchError::StaleTurn(1)));
}

#[test]
fn a_third_missed_turn_in_a_row_forfeits() {
    let mut race = started(2, 0, Clock::per_turn(10), json!({"passes_when_late": true}));
    step(&mut race, 0, Move::Roll, 45).unwrap();

    race.catch_up(&RACE, at(1000)).unwrap();

    assert_eq!(result(&race), (&[1, 2][..], Reason::Timeout, at(55)));
}

#[test]
fn a_player_who_is_knocked_out_keeps_their_place_whoever_resigns_later() {
    let mut race = plain(4);
    step(&mut race, 0, Move::Fall, 1).unwrap();
    step(&mut race, 1, Move::Fall, 2).unwrap();

    race.dismiss(1, at(3));
    race.dismiss(2, at(4));
    race.catch_up(&RACE, at(4)).unwrap();

    assert_eq!(result(&race), (&[4, 3, 2, 1][..], Reason::Forfeit, at(4)));
    assert_eq!(race.players[1].departure, Some(Departure::KnockOut));
}

#[test]
fn another_seats_action_is_shown_before_the_end_only_in_an_open_log() {
    for is_open in [false, true] {
        let mut race = started(2, 0, Clock::per_turn(60), json!({"is_open": is_open}));
        step(&mut race, 0, Move::Roll, 1).unwrap();
        let shown =
            [Some(0), Some(1), None].map(|viewer| race.shows(&race.log.recent()[0], viewer));
        assert_eq!(shown, [true, is_open, is_open]);
    }
}

#[test]
fn a_dismissal_does_not_overtake_a_clock_that_ran_out_before_it() {
    let mut race = plain(2);
    race.dismiss(1, at(61));
    race.catch_up(&RACE, at(61)).unwrap();
    assert_eq!(result(&race), (&[2, 1][..], Reason::Timeout, at(60)));
}

#[test]
fn bots_do_not_play_on_among_themselves() {
    let mut race = started(1, 3, Clock::per_turn(60), json!({}));
    race.dismiss(0, at(1));
    race.catch_up(&RACE, at(1)).unwrap();
    assert_eq!(result(&race), (&[4, 1, 1, 1][..], Reason::Forfeit, at(1)));
}

#[test]
fn a_bot_with_a_long_turn_takes_it_in_parts() {
    let mut race = started(1, 1, Clock::per_turn(60), json!({"is_greedy": true}));
    step(&mut race, 0, Move::Pass, 1).unwrap();
    assert_eq!((race.log.length(), race.due_at()), (33, Some(at(1))));

    race.catch_up(&RACE, at(500)).unwrap();

    assert_eq!((race.log.length(), race.due_at()), (65, Some(at(500))));
}

#[test]
fn only_a_long_turn_that_a_player_did_not_give_themselves_is_announced() {
    let is_announced = |race: &Match| race.players[0].turn.unwrap().is_announced;
    assert!(is_announced(&started(2, 0, Clock::per_turn(61), json!({}))));
    assert!(!is_announced(&plain(2)));

    let mut against_a_bot = started(1, 1, Clock::per_turn(61), json!({}));
    step(&mut against_a_bot, 0, Move::Roll, 1).unwrap();
    assert!(!is_announced(&against_a_bot));
}

#[test]
fn a_newer_game_upgrades_a_match_once_and_the_older_then_leaves_it_alone() {
    let (mut race, newer) = (plain(2), Rules::of::<Race<2>>());
    race.act(&newer, 0, 0, &json!("Roll"), at(1)).unwrap();

    assert!(race.view(&newer, None).unwrap().state[0].as_u64().unwrap() > 50);
    assert_eq!(step(&mut race, 1, Move::Roll, 2), Err(MatchError::NewerVersion(2)));
}

#[test]
fn a_replay_is_refused_once_the_rules_would_tell_another_story() {
    let mut race = started(1, 1, Clock::per_turn(60), json!({}));
    while !race.is_over() {
        step(&mut race, 0, Move::Roll, 1).unwrap();
    }

    assert_eq!(views(&race, &RACE, 2..5).unwrap().len(), 3);
    for changed in [Rules::of::<Race<1, 5>>(), Rules::of::<Race<1, 60>>()] {
        assert_eq!(views(&race, &changed, 0..9), Err(MatchError::RulesChanged));
    }
}

#[test]
fn at_a_larger_table_the_bot_plays_for_a_late_player_until_they_return() {
    let mut race = plain(3);
    race.catch_up(&RACE, at(60)).unwrap();
    assert_eq!((race.players[0].is_away(), race.to_act()), (true, vec![1]));
    assert_eq!(step(&mut race, 0, Move::Pass, 61), Err(MatchError::Away));
    step(&mut race, 1, Move::Pass, 62).unwrap();

    race.come_back(0, at(63)).unwrap();
    step(&mut race, 2, Move::Pass, 64).unwrap();

    assert_eq!(race.players[0].deadline(), Some(at(124)));
    let_win(&mut race, 0, 65);
    assert_eq!(result(&race), (&[1, 2, 2][..], Reason::Completion, at(65)));
}

#[test]
fn a_player_who_returns_to_an_empty_bank_has_ten_seconds() {
    let mut race = started(3, 0, Clock::bank(100, 0), json!({}));
    race.catch_up(&RACE, at(100)).unwrap();

    race.come_back(0, at(101)).unwrap();

    assert_eq!(race.players[0].time_left(at(101)).num_seconds(), 10);
}

#[test]
fn a_match_ends_when_the_last_person_there_is_late() {
    let mut race = started(2, 2, Clock::per_turn(60), json!({}));
    let if_late = |race: &Match, seat| race.view(&RACE, Some(seat)).unwrap().if_late;
    assert_eq!(if_late(&race, 0), Some(Lateness::Away));
    race.catch_up(&RACE, at(60)).unwrap();
    assert_eq!(if_late(&race, 1), Some(Lateness::Forfeit));

    race.catch_up(&RACE, at(9999)).unwrap();

    assert_eq!(result(&race), (&[4, 3, 1, 1][..], Reason::Timeout, at(120)));
    assert_eq!(race.log.length(), 1, "the bots did not play on");
    assert_eq!(race.come_back(0, at(9999)), Err(MatchError::NotActive));
}

#[test]
fn an_interruption_neither_stops_nor_restarts_a_clock() {
    let mut race = started(2, 0, Clock::bank(100, 5), json!({}));

    step(&mut race, 1, Move::Heckle, 10).unwrap();
    step(&mut race, 0, Move::Heckle, 20).unwrap();

    assert_eq!(race.deadline(), Some(at(100)));
    assert_eq!(race.players[1].time_left(at(20)).num_seconds(), 100);
    assert_eq!(step(&mut race, 1, Move::Roll, 30), Err(MatchError::NotYourTurn));
    assert_eq!(views(&race, &RACE, 0..9).unwrap().len(), 2);
}

#[test]
fn a_seat_interrupts_five_times_between_two_turns() {
    let mut race = plain(2);
    for _ in 0..5 {
        step(&mut race, 1, Move::Heckle, 1).unwrap();
    }
    assert_eq!(step(&mut race, 1, Move::Heckle, 1), Err(MatchError::TooManyInterruptions));

    step(&mut race, 0, Move::Pass, 2).unwrap();

    step(&mut race, 1, Move::Heckle, 3).unwrap();
}

#[test]
fn an_interruption_that_changes_another_seats_choice_gives_it_a_new_turn() {
    let settings = json!({"is_greedy": true, "passes_at_0": true});
    let mut race = started(2, 0, Clock::per_turn(60), settings);
    for _ in 0..2 {
        step(&mut race, 0, Move::Roll, 0).unwrap();
    }

    step(&mut race, 1, Move::Heckle, 58).unwrap();
    assert_eq!(race.deadline(), Some(at(60)));

    step(&mut race, 1, Move::Heckle, 59).unwrap();
    assert_eq!(race.deadline(), Some(at(119)), "with no points left, it may now pass");
}

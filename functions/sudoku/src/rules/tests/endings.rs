use super::*;

#[test]
fn a_wrong_digit_is_an_error_and_leaves_the_cell_blank() {
    let mut duel = duel();
    let (cell, digit) = right(Seat::One, 0);

    assert_eq!(play(&mut duel, Seat::One, wrong(Seat::One, 0), 1), Outcome::Wrong);
    assert_eq!(duel.game().unwrap().board().get(cell), None);
    assert_eq!(play(&mut duel, Seat::One, (cell, digit), 2), Outcome::Correct);
    assert_eq!(duel.game().unwrap().board().get(cell), Some(digit));
    assert_eq!(duel.game().unwrap().side(Seat::One).errors(), 1);
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut duel = duel();
    play(&mut duel, Seat::One, right(Seat::One, 0), 1);
    play(&mut duel, Seat::One, wrong(Seat::One, 1), 1);
    let before = duel.clone();
    let five = Digit::new(5).unwrap();
    let given = Cell::all().find(|&cell| PUZZLE.givens().get(cell).is_some()).unwrap();

    for (attempt, outcome) in [
        (right(Seat::One, 0), Outcome::Repeat),
        (wrong(Seat::One, 1), Outcome::Repeat),
        (wrong(Seat::One, 0), Outcome::CellFilled),
        ((given, five), Outcome::CellFilled),
        (right(Seat::Two, 0), Outcome::OutsideZone),
        ((Cell::new(4, 4).unwrap(), five), Outcome::OutsideZone),
    ] {
        assert_eq!(play(&mut duel, Seat::One, attempt, 9), outcome);
        assert_eq!(duel, before);
    }
}

#[test]
fn the_first_to_fill_their_zone_wins() {
    let mut duel = duel();
    for nth in 0..18 {
        assert_eq!(duel.status(), Status::Active);
        play(&mut duel, Seat::Two, right(Seat::Two, nth), 30);
    }

    assert_decided(&duel, Some(Seat::Two), Reason::Completion, 30);
    assert_eq!(play(&mut duel, Seat::One, right(Seat::One, 0), 30), Outcome::MatchOver);
    assert_eq!(play(&mut duel, Seat::Two, right(Seat::Two, 17), 31), Outcome::Repeat);
}

#[test]
fn a_third_error_loses() {
    let mut duel = duel();
    for nth in 0..3 {
        assert_eq!(play(&mut duel, Seat::One, wrong(Seat::One, nth), 5), Outcome::Wrong);
    }
    assert_decided(&duel, Some(Seat::Two), Reason::Errors, 5);
}

#[test]
fn the_first_resignation_stands() {
    let mut duel = duel();
    duel.resign(Seat::Two, at(5));
    duel.resign(Seat::One, at(6));
    assert_decided(&duel, Some(Seat::One), Reason::Forfeit, 5);
}

#[test]
fn after_an_hour_more_cells_win_and_equal_counts_draw() {
    let mut ahead = duel();
    play(&mut ahead, Seat::Two, right(Seat::Two, 0), 1);
    let mut level = ahead.clone();
    play(&mut level, Seat::One, right(Seat::One, 0), 3599);

    ahead.advance(at(9000));
    assert_eq!(play(&mut level, Seat::One, right(Seat::One, 1), 3600), Outcome::MatchOver);

    assert_decided(&ahead, Some(Seat::Two), Reason::Timeout, 3600);
    assert_decided(&level, None, Reason::Timeout, 3600);
}

#[test]
fn five_minutes_without_a_move_abandon_the_match_unrated() {
    let mut duel = duel();
    duel.here(Seat::One, at(299));
    assert_eq!(duel.next_deadline(), Some(at(300)));

    duel.advance(at(300));

    assert_eq!(duel.status(), Status::Abandoned);
    assert_eq!(
        (duel.pending_settlement(), duel.next_deadline(), duel.worth([true; 2])),
        (None, None, None)
    );
}

#[test]
fn a_bot_moves_as_time_passes_and_finishes_unwatched() {
    let mut race = race(Kind::Ranked, 1000);
    assert_eq!((race.refresh_at(), race.next_deadline()), (Some(at(10)), Some(at(180))));

    race.advance(at(35));
    assert_eq!(race.game().unwrap().side(Seat::Two).filled(), 3);
    assert_eq!((race.refresh_at(), race.version), (Some(at(40)), 4));

    race.advance(at(9000));
    assert_decided(&race, Some(Seat::Two), Reason::Completion, 180);
}

#[test]
fn a_match_stays_due_until_its_duty_is_done() {
    for (kind, rating, pending) in [
        (Kind::Ranked, 1799, Some(PendingSettlement::Rate)),
        (Kind::Ranked, 1800, None),
        (Kind::Practice, 1000, Some(PendingSettlement::Learn)),
        (Kind::Rematch, 1000, None),
    ] {
        let mut race = race(kind, rating);
        play(&mut race, Seat::One, right(Seat::One, 0), 1);
        race.resign(Seat::One, at(5));
        assert_eq!(
            (race.pending_settlement(), race.next_deadline()),
            (pending, pending.map(|_| at(5)))
        );
        assert_eq!(
            race.worth([true; 2]),
            (pending == Some(PendingSettlement::Rate)).then_some(Ok([-16, 16]))
        );

        race.settle(Settlement::Learnt, at(6));
        assert_eq!((race.pending_settlement(), race.next_deadline()), (None, None));
    }
}

#[test]
fn a_slow_clock_cannot_stamp_a_move_before_the_last_change() {
    let mut duel = duel();
    play(&mut duel, Seat::One, right(Seat::One, 0), 10);
    play(&mut duel, Seat::Two, right(Seat::Two, 0), 9);
    assert_eq!(duel.game().unwrap().side(Seat::Two).moves[0].at, at(10));
}

#[test]
fn a_forgotten_player_forfeits_and_loses_their_name() {
    let mut duel = duel();
    duel.forget(Seat::One, "Gone", at(5));
    assert_decided(&duel, Some(Seat::Two), Reason::Forfeit, 5);
    assert_eq!(duel.player(Seat::One).unwrap().name, "Gone");
}

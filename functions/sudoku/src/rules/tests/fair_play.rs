//! What is flagged, and what is not.

use super::*;

/// Seat one sends their whole zone at once, so long after the start.
fn filled_at_once(after: TimeDelta) -> Match {
    let mut duel = duel();
    for (cell, digit) in (0..18).map(|nth| right(Seat::One, nth)) {
        duel.play(Seat::One, cell, digit, at(0) + after).unwrap();
    }
    duel
}

#[test]
fn a_batch_is_judged_by_the_time_since_the_match_began() {
    let (just_under, just_enough) = (TimeDelta::milliseconds(8999), TimeDelta::seconds(9));

    assert_eq!(filled_at_once(just_under).filled_too_fast(), Some((Seat::One, just_under)));
    assert_eq!(filled_at_once(just_enough).filled_too_fast(), None);
}

#[test]
fn a_quick_win_that_fills_no_zone_is_not_too_fast() {
    let mut duel = duel();
    play(&mut duel, Seat::One, right(Seat::One, 0), 0);
    duel.resign(Seat::Two, at(0));

    assert_eq!(duel.filled_too_fast(), None);
}

#[test]
fn a_ranked_forfeit_is_a_walkover_if_the_loser_filled_under_five_cells_and_both_are_people() {
    let forfeited = |mut duel: Match, cells| {
        for nth in 0..cells {
            play(&mut duel, Seat::One, right(Seat::One, nth), 1);
        }
        duel.resign(Seat::One, at(2));
        duel.is_walkover()
    };
    let friendly = || Match { kind: Kind::Private, ..duel() };

    assert!(forfeited(duel(), 0) && forfeited(duel(), 4) && !forfeited(duel(), 5));
    assert!(forfeited(friendly(), 0) && !forfeited(friendly(), 1));
    assert!(!forfeited(race(Kind::Ranked, 1000), 0));
}

#[test]
fn three_errors_on_purpose_are_a_walkover_too() {
    let mut duel = duel();
    for nth in 0..3 {
        play(&mut duel, Seat::One, wrong(Seat::One, nth), 1);
    }

    assert!(duel.is_walkover());
}

#[test]
fn whoever_never_moved_is_a_no_show_unless_they_had_no_time_or_waited_the_other_out() {
    let no_shows = |duel: &Match| Seat::ALL.map(|seat| duel.is_no_show(seat));
    let mut resigned = duel();
    resigned.resign(Seat::One, at(2));
    let mut claimed = duel();
    claimed.claim(Seat::One, at(60)).unwrap();
    claimed.advance(at(120));
    let mut deserted = duel();
    deserted.advance(at(300));

    assert_eq!(no_shows(&resigned), [true, false]);
    assert_eq!(no_shows(&claimed), [false, true]);
    assert_eq!(no_shows(&deserted), [true, true]);
    assert_eq!(no_shows(&filled_at_once(TimeDelta::seconds(29))), [false, false]);
    assert_eq!(no_shows(&filled_at_once(TimeDelta::seconds(30))), [false, true]);
}

#[test]
fn a_claim_that_stood_and_a_bots_win_end_on_time_and_a_late_resignation_does_not() {
    let mut claimed = duel();
    claimed.claim(Seat::One, at(60)).unwrap();
    claimed.advance(at(120));
    let mut resigned = duel();
    resigned.resign(Seat::Two, at(200));
    let mut outrun = race(Kind::Ranked, 1000);
    outrun.advance(at(9000));

    assert_eq!([claimed, resigned, outrun].map(|it| it.ended_on_time()), [true, false, true]);
}

#[test]
fn a_match_that_is_left_unrated_is_worth_nothing_and_owes_nothing() {
    let mut duel = filled_at_once(TimeDelta::zero());

    duel.leave_unrated(at(1));

    assert!(duel.was_left_unrated() && !duel.is_rated());
    assert_eq!((duel.worth([true; 2]), duel.ratings(), duel.next_deadline()), (None, None, None));
}

use super::*;

fn claimed_at_60() -> Match {
    let mut duel = duel();
    duel.claim(Seat::One, at(60)).unwrap();
    duel
}

#[test]
fn a_claim_needs_a_minute_of_silence() {
    let mut duel = duel();
    duel.here(Seat::Two, at(30));
    assert_eq!(duel.claim(Seat::One, at(89)), Err(MatchError::OpponentNotIdle));
    assert_eq!(duel.claim(Seat::One, at(90)), Ok(()));
}

#[test]
fn an_unanswered_claim_wins_and_claiming_again_does_not_delay_it() {
    let mut duel = claimed_at_60();
    duel.claim(Seat::One, at(100)).unwrap();
    duel.here(Seat::One, at(110));
    duel.here(Seat::Two, at(120));
    assert_decided(&duel, Some(Seat::One), Reason::Forfeit, 120);
}

#[test]
fn a_move_or_a_here_answers_a_claim() {
    let (mut moved, mut spoke) = (claimed_at_60(), claimed_at_60());
    play(&mut moved, Seat::Two, wrong(Seat::Two, 0), 119);
    spoke.here(Seat::Two, at(119));

    for mut duel in [moved, spoke] {
        duel.advance(at(178));
        let game = duel.game().unwrap();
        assert_eq!((game.claim, game.side(Seat::Two).idle, game.ending), (None, false, None));
    }
}

#[test]
fn claiming_shows_that_the_claimant_is_there() {
    assert_eq!(claimed_at_60().claim(Seat::Two, at(61)), Err(MatchError::OpponentNotIdle));
}

#[test]
fn a_bot_is_never_idle() {
    let mut race = race(Kind::Ranked, 1000);
    assert_eq!(race.claim(Seat::One, at(170)), Err(MatchError::OpponentNotIdle));
}

#[test]
fn a_sign_of_life_just_in_time_outranks_a_view_that_already_said_idle() {
    let mut saved = duel();
    saved.here(Seat::One, at(30));
    let mut shown = saved.clone();

    shown.advance(at(60));
    saved.here(Seat::Two, at(59));

    assert!(shown.game().unwrap().side(Seat::Two).idle);
    assert!(saved.version > shown.version);
}

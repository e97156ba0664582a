use super::*;

fn lobby() -> Match {
    Match::lobby(human("ann"), Difficulty::Easy, at(0))
}

fn join(lobby: &mut Match, name: &str, seconds: i64) -> Result<(), MatchError> {
    lobby.join(human(name), |_| PUZZLE.clone(), at(seconds))
}

#[test]
fn one_guest_gets_in_and_the_clock_starts_then() {
    let mut lobby = lobby();
    assert_eq!(join(&mut lobby, "ann", 1), Err(MatchError::OwnLobby));
    assert_eq!(join(&mut lobby, "bo", 1799), Ok(()));
    assert_eq!(join(&mut lobby, "bo", 1801), Ok(()));
    assert_eq!(join(&mut lobby, "cy", 1802), Err(MatchError::LobbyFull));

    assert_eq!(lobby.game().unwrap().started_at, at(1799));
    assert_eq!(lobby.seat_of(&PlayerId::new("ann")), Some(Seat::One));
    assert!(!lobby.is_rated());
}

#[test]
fn a_lobby_that_expires_or_is_closed_is_abandoned() {
    let (mut expired, mut closed) = (lobby(), lobby());
    closed.resign(Seat::One, at(5));

    assert_eq!(join(&mut expired, "bo", 1800), Err(MatchError::LobbyClosed));
    assert_eq!(join(&mut closed, "bo", 6), Err(MatchError::LobbyClosed));
    assert_eq!([expired.status(), closed.status()], [Status::Abandoned; 2]);
}

#[test]
fn a_rematch_needs_a_finished_game_and_both_players() {
    assert_eq!(lobby().ask_rematch(Seat::One, at(1)), Err(MatchError::NotStarted));
    let mut duel = duel();
    assert_eq!(duel.ask_rematch(Seat::One, at(1)), Err(MatchError::NotOver));
    duel.resign(Seat::One, at(2));

    let asked =
        [Seat::Two, Seat::Two, Seat::One, Seat::Two].map(|seat| duel.ask_rematch(seat, at(3)));

    assert_eq!(asked, [Ok(false), Ok(false), Ok(true), Ok(true)]);
}

#[test]
fn an_offer_stands_until_it_lapses_or_its_maker_withdraws_it() {
    let mut offered = duel();
    offered.resign(Seat::One, at(2));
    offered.ask_rematch(Seat::Two, at(10)).unwrap();
    let accept = |mut duel: Match, seconds| duel.ask_rematch(Seat::One, at(seconds)).unwrap();
    let withdrawn_by = |seat| {
        let mut duel = offered.clone();
        duel.withdraw_rematch(seat, at(20));
        duel
    };

    assert_eq!([309, 310].map(|seconds| accept(offered.clone(), seconds)), [true, false]);
    assert_eq!([Seat::One, Seat::Two].map(|seat| accept(withdrawn_by(seat), 30)), [true, false]);
}

#[test]
fn a_bot_accepts_a_rematch_at_once() {
    assert_eq!(race(Kind::Ranked, 1000).ask_rematch(Seat::One, at(180)), Ok(true));
}

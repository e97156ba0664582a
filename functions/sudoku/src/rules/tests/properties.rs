use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[derive(Clone, Copy, Debug)]
enum Command {
    Right(usize),
    Wrong(usize),
    Here,
    Claim,
    Resign,
    Rematch,
}

/// A command, who gives it, and how many seconds after the one before.
type Step = (Command, Seat, i64);

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let command = prop_oneof![
        40 => (0..18_usize).prop_map(Command::Right),
        3 => (0..18_usize).prop_map(Command::Wrong),
        6 => Just(Command::Here),
        10 => Just(Command::Claim),
        1 => Just(Command::Resign),
        2 => Just(Command::Rematch),
    ];
    let pause = prop_oneof![6 => -1..10_i64, 2 => 50..70_i64, 1 => 0..900_i64];
    prop::collection::vec((command, prop::sample::select(&Seat::ALL[..]), pause), 0..60)
}

fn fresh_match() -> impl Strategy<Value = Match> {
    prop_oneof![3 => Just(duel()), 1 => Just(race(Kind::Ranked, 1000))]
}

fn obey(duel: &mut Match, command: Command, seat: Seat, now: i64) {
    let seat = if duel.game().unwrap().has_bot() { Seat::One } else { seat };
    match command {
        Command::Right(nth) => _ = play(duel, seat, right(seat, nth), now),
        Command::Wrong(nth) => _ = play(duel, seat, wrong(seat, nth), now),
        Command::Here => duel.here(seat, at(now)),
        Command::Claim => _ = duel.claim(seat, at(now)),
        Command::Resign => duel.resign(seat, at(now)),
        Command::Rematch => _ = duel.ask_rematch(seat, at(now)),
    }
}

/// The match after each step, with that step's command, seat and time.
fn replay(mut duel: Match, steps: Vec<Step>) -> impl Iterator<Item = (Match, Step)> {
    let mut now = 0;
    steps.into_iter().map(move |(command, seat, pause)| {
        now += pause;
        obey(&mut duel, command, seat, now);
        (duel.clone(), (command, seat, now))
    })
}

fn advanced(mut duel: Match, now: Time) -> Match {
    duel.advance(now);
    duel
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn advancing_in_two_steps_equals_advancing_in_one(
        duel in fresh_match(), steps in steps(), first in 0..200_i64, second in 0..4000_i64,
    ) {
        for (duel, (_, _, now)) in replay(duel, steps) {
            let (halfway, end) = (at(now + first), at(now + first + second));
            prop_assert_eq!(advanced(advanced(duel.clone(), halfway), end), advanced(duel, end));
        }
    }

    #[test]
    fn a_repeated_command_changes_nothing(duel in fresh_match(), steps in steps()) {
        for (duel, (command, seat, now)) in replay(duel, steps) {
            let mut again = duel.clone();
            obey(&mut again, command, seat, now);
            prop_assert_eq!(again, duel);
        }
    }

    #[test]
    fn the_version_grows_exactly_when_something_changes(duel in fresh_match(), steps in steps()) {
        let mut before = duel.clone();
        for (after, _) in replay(duel, steps) {
            prop_assert_eq!(after.version > before.version, after != before);
            prop_assert!(after.changed_at >= before.changed_at);
            before = after;
        }
    }

    #[test]
    fn refresh_at_is_the_very_next_change(duel in fresh_match(), steps in steps()) {
        for (duel, _) in replay(duel, steps) {
            let next = duel.refresh_at();
            let just_before = next.map_or(Time::MAX_UTC, |next| next - TimeDelta::milliseconds(1));
            prop_assert_eq!(&advanced(duel.clone(), just_before), &duel);
            if let Some(next) = next {
                prop_assert!(advanced(duel.clone(), next).version > duel.version);
            }
        }
    }

    #[test]
    fn a_move_never_brings_a_running_match_s_deadline_forward(steps in steps()) {
        let mut before = duel();
        for (after, (command, ..)) in replay(duel(), steps) {
            if !matches!(command, Command::Claim) && after.status() == Status::Active {
                prop_assert!(after.next_deadline() >= before.next_deadline());
            }
            before = after;
        }
    }

    #[test]
    fn an_ending_is_final(duel in fresh_match(), steps in steps()) {
        let mut games = replay(duel, steps).map(|(duel, _)| duel.game().unwrap().clone());
        if let Some(ended) = games.find(Game::is_over) {
            for later in games {
                prop_assert_eq!((later.ending, &later.sides), (ended.ending, &ended.sides));
            }
        }
    }
}

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;

#[derive(Clone, Debug)]
enum Step {
    Wait(TimeDelta),
    /// Any two ids from either player, so often refused.
    Guess(Seat, [u8; 2], Option<u32>),
    /// The current player finds a pair.
    Find,
    TurnOver(Seat, u8),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let seat = || prop_oneof![Just(Seat::First), Just(Seat::Second)];
    let number = proptest::option::weighted(0.2, 0..12u32);
    let step = prop_oneof![
        // Whole hours make deadlines coincide.
        6 => (0..7i64).prop_map(|hours| Step::Wait(TimeDelta::hours(hours))),
        2 => (0..200_000_000i64).prop_map(|ms| Step::Wait(TimeDelta::milliseconds(ms))),
        16 => (seat(), [0..17u8, 0..17u8], number).prop_map(|(s, c, n)| Step::Guess(s, c, n)),
        4 => Just(Step::Find),
        4 => (seat(), 0..17u8).prop_map(|(seat, card)| Step::TurnOver(seat, card)),
    ];
    proptest::collection::vec(step, 0..120)
}

fn puzzles() -> impl Strategy<Value = Puzzle> {
    (any::<u64>(), any::<bool>(), any::<bool>()).prop_map(|(seed, match_keeps_turn, waits)| {
        let options = Options { match_keeps_turn, ..if waits { WAIT } else { END } };
        deal(Deck::shuffled(&mut StdRng::seed_from_u64(seed)), options)
    })
}

fn take(step: &Step, puzzle: &mut Puzzle, now: &mut Time) -> Result<(), MoveError> {
    match *step {
        Step::Wait(span) => {
            *now += span;
            puzzle.advance(*now);
        }
        Step::Guess(seat, cards, number) => _ = try_move(puzzle, seat, cards, number, *now)?,
        Step::TurnOver(seat, card) => {
            puzzle.turn_over(seat, &format!("card_{card}"), None, *now)?;
        }
        Step::Find => {
            let hidden = puzzle.cards().find(|card| card.face.is_none()).map(|card| card.position);
            let first = puzzle.turn.pending.or(hidden).ok_or(MoveError::NotActive)?;
            let is_twin =
                |at: &Position| *at != first && puzzle.deck.face(*at) == puzzle.deck.face(first);
            let cards = [first, Position::all().find(is_twin).unwrap()].map(u8::from);
            try_move(puzzle, puzzle.turn.seat, cards, None, *now)?;
        }
    }
    Ok(())
}

fn assert_sound(puzzle: &Puzzle, now: Time) {
    for seat in Seat::BOTH {
        let won = puzzle.cards().filter(|card| card.matched_by == Some(seat)).count();
        assert_eq!(won as u32, 2 * puzzle.pairs(seat));
        let allowance = puzzle.allowance(seat);
        assert!([0, 2, 4, 6].contains(&allowance.flips));
        let recharging = allowance.flips == 0 && puzzle.ending().is_none();
        assert_eq!(allowance.resets_at.is_some(), recharging);
    }
    assert_eq!(puzzle.pairs(Seat::First) + puzzle.pairs(Seat::Second), puzzle.matched_pairs());
    assert!(puzzle.cards().all(|card| card.face.is_some() == card.matched_by.is_some()));
    assert!(puzzle.moves().is_sorted_by(|a, b| a.turn_number < b.turn_number && a.at <= b.at));

    let Some(seat) = puzzle.current() else {
        return assert_eq!((puzzle.refresh_at(), puzzle.next_deadline()), (None, None));
    };
    let (refresh, deadline) = (puzzle.refresh_at().unwrap(), puzzle.next_deadline().unwrap());
    assert!(now < refresh && refresh <= deadline && deadline <= puzzle.expires_at());
    assert!(puzzle.matched_pairs() < 8);
    assert_eq!(puzzle.turn().expires_at.is_some(), puzzle.can_play(seat));
    if !puzzle.can_play(seat) {
        assert_eq!((flips(puzzle), puzzle.options().when_both_out), ([0, 0], WhenBothOut::Wait));
        assert_eq!(puzzle.allowance(seat).resets_at.min(Some(deadline)), Some(refresh));
    }
}

/// What the players have to be told about without asking.
fn news(puzzle: &Puzzle) -> impl PartialEq + std::fmt::Debug + use<> {
    (puzzle.reminders, puzzle.ending)
}

fn advanced(puzzle: &Puzzle, now: Time) -> Puzzle {
    let mut puzzle = puzzle.clone();
    puzzle.advance(now);
    puzzle
}

fn after(mut puzzle: Puzzle, steps: &[Step]) -> (Puzzle, Time) {
    let mut now = hour(0);
    for step in steps {
        _ = take(step, &mut puzzle, &mut now);
    }
    (puzzle, now)
}

proptest! {
    #![proptest_config(Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn random_moves_and_waits_keep_a_puzzle_sound(mut puzzle in puzzles(), steps in steps()) {
        let mut now = hour(0);
        for step in &steps {
            let before = puzzle.clone();
            let refused = take(step, &mut puzzle, &mut now).is_err();

            assert_sound(&puzzle, now);
            prop_assert_eq!(puzzle != before, puzzle.version() > before.version());
            if refused || before.ending().is_some() {
                prop_assert_eq!(&puzzle, &before);
            }
        }
    }

    #[test]
    fn advancing_in_two_steps_equals_advancing_in_one(
        puzzle in puzzles(),
        steps in steps(),
        minutes in [0..6000i64, 0..6000i64],
    ) {
        let (puzzle, now) = after(puzzle, &steps[..steps.len() / 4]);
        let halfway = now + TimeDelta::minutes(minutes[0]);
        let end = halfway + TimeDelta::minutes(minutes[1]);

        prop_assert_eq!(advanced(&advanced(&puzzle, halfway), end), advanced(&puzzle, end));
    }

    #[test]
    fn both_announced_times_are_exact(puzzle in puzzles(), steps in steps()) {
        let (puzzle, _) = after(puzzle, &steps[..steps.len() / 4]);
        let instant = TimeDelta::milliseconds(1);

        if let (Some(refresh), Some(deadline)) = (puzzle.refresh_at(), puzzle.next_deadline()) {
            prop_assert_eq!(&advanced(&puzzle, refresh - instant), &puzzle);
            prop_assert_ne!(&advanced(&puzzle, refresh), &puzzle);
            prop_assert_eq!(news(&advanced(&puzzle, deadline - instant)), news(&puzzle));
            prop_assert_ne!(news(&advanced(&puzzle, deadline)), news(&puzzle));
        }
    }

    #[test]
    fn a_puzzle_survives_being_stored(puzzle in puzzles(), steps in steps()) {
        let (puzzle, _) = after(puzzle, &steps);
        let stored = postcard::to_stdvec(&puzzle).unwrap();

        prop_assert_eq!(postcard::from_bytes::<Puzzle>(&stored).unwrap(), puzzle);
    }
}

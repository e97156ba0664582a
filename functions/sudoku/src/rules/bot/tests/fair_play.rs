//! Simulated people against the flag for speed.

use parlor_rules::Difficulty;

use super::{
    player::{Person, win},
    rng,
};

/// Of `games` at each difficulty: how many the person won, and how many were flagged.
fn flagged(seconds_a_cell: f64, games: usize) -> (f64, usize) {
    let (mut rng, mut wins, mut flags) = (rng(15), 0.0, 0);
    for difficulty in Difficulty::ALL {
        for _ in 0..games {
            let person = Person { difficulty, ..Person::at(seconds_a_cell) };
            let finished = person.play_ranked(1000, &mut rng);
            wins += win(&finished);
            flags += usize::from(finished.filled_too_fast().is_some());
        }
    }
    (wins, flags)
}

#[test]
fn nobody_at_two_seconds_a_cell_is_flagged_in_ten_thousand_games() {
    let (wins, flags) = flagged(2.0, 2500);

    assert!(wins > 9000.0, "only a filled zone is judged, and there were {wins}");
    assert_eq!(flags, 0);
}

#[test]
fn a_solver_at_a_fifth_of_a_second_is_flagged_whenever_it_wins() {
    let (wins, flags) = flagged(0.2, 100);

    assert!(flags > 350);
    assert_eq!(flags as f64, wins);
}

//! A simulation of players who meet only ranked bots.

use parlor_rules::rating;

use super::{mean, player::Person, rng};
use crate::rules::BOT_RATING;

/// A player's rating after each of 500 games.
fn career(seconds_a_cell: f64, seed: u64) -> Vec<f64> {
    let (mut rng, mut rating) = (rng(seed), rating::STARTING_RATING);
    let play = |_| {
        let finished = Person::at(seconds_a_cell).play_ranked(rating, &mut rng);
        if let Some(Ok([change, _])) = finished.worth([true; 2]) {
            rating = rating::apply(rating, change);
        }
        f64::from(rating)
    };
    (0..500).map(play).collect()
}

#[test]
fn ranked_bots_settle_a_player_at_a_rating_and_a_faster_one_higher() {
    let mut slower_players_best = 0.0;
    for speed in [30.0, 20.0, 10.0, 7.0] {
        let careers: Vec<_> = (0..5).map(|player| career(speed, speed as u64 + player)).collect();
        let level = |from, to| careers.iter().map(move |games| mean(games[from..to].to_vec()));
        let (earlier, later) = (mean(level(100, 300)), mean(level(300, 500)));
        println!("{speed} s: rated {earlier:.0} in games 101-300, and {later:.0} in 301-500");

        let equally_fast_bot = 1000.0 - 1000.0 * (speed / 15.0).log(5.0);
        assert!((later - earlier).abs() < 25.0);
        assert!(level(300, 500).all(|rating| (rating - equally_fast_bot).abs() < 50.0));
        assert!(level(300, 500).all(|rating| rating > slower_players_best));
        slower_players_best = level(300, 500).fold(0.0, f64::max);
    }
}

#[test]
fn beating_every_bot_stops_paying_at_1800() {
    assert_eq!(career(1.0, 0).last(), Some(&f64::from(BOT_RATING)));
}

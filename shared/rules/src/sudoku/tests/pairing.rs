use std::collections::BTreeSet;

use super::*;
use crate::sudoku::queue::Search;

fn search(name: &str, rating: u32, since: i64) -> Search {
    let (player, difficulty) = (PlayerId::new(name), Difficulty::Easy);
    Search { player, difficulty, rating, since: at(since), until: at(since + 25) }
}

#[test]
fn the_window_widens_by_twenty_a_second_after_five() {
    let windows = [-1, 0, 5, 6, 15, 25, 999].map(|now| search("ann", 1000, 0).window(at(now)));
    assert_eq!(windows, [200, 200, 200, 220, 400, 600, 600]);
}

#[test]
fn both_windows_must_admit_the_pair() {
    let (early, late) = (search("ann", 1000, 0), search("bo", 1300, 10));
    assert!(!early.may_pick(&late, at(19)) && !late.may_pick(&early, at(19)));
    assert!(early.may_pick(&late, at(20)) && late.may_pick(&early, at(20)));
}

#[test]
fn nobody_picks_themselves_another_difficulty_or_an_expired_search() {
    let ann = search("ann", 1000, 0);
    let others = [
        ann.clone(),
        Search { difficulty: Difficulty::Hard, ..search("bo", 1000, 0) },
        search("cy", 1000, -25),
        search("di", 1201, 0),
    ];
    assert_eq!(ann.best(&others, at(0)), None);
}

#[test]
fn the_closest_comes_first_and_then_the_longest_waiting() {
    let others = [search("far", 1100, 0), search("new", 1010, 2), search("old", 990, 1)];
    assert_eq!(search("ann", 1000, 3).best(&others, at(3)), Some(&others[2]));
}

#[test]
fn after_a_lost_race_anyone_eligible_may_be_picked() {
    let others = [search("bo", 1000, 0), search("cy", 1200, 0), search("di", 1500, 0)];
    let (ann, mut rng) = (search("ann", 1000, 0), StdRng::seed_from_u64(1));
    let picked: BTreeSet<_> =
        (0..50).map(|_| ann.any(&others, at(0), &mut rng).unwrap().player.as_str()).collect();
    assert_eq!(picked, BTreeSet::from(["bo", "cy"]));
}

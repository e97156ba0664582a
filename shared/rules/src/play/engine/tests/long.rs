use serde_json::json;

use super::race::*;
use crate::play::{MOST_ACTIONS, engine::*};

/// Plays as the server does, which turns the page after each change.
fn play(race: &mut Match, pages: &mut Vec<LogPage>, action: Move, second: i64) {
    step(race, race.to_act()[0], action, second).unwrap();
    pages.extend(race.turn_page());
}

#[test]
fn a_match_is_as_small_at_its_last_action_as_at_its_hundredth() {
    let (mut race, mut pages) = (plain(2), Vec::new());
    let mut sizes = Vec::new();
    for second in 0..MOST_ACTIONS {
        assert_eq!(race.status(), Status::Active);
        play(&mut race, &mut pages, Move::Pass, second as i64);
        if second % ENTRIES_A_PAGE == ENTRIES_A_PAGE - 2 {
            sizes.push(pack(&race).unwrap().len());
        }
    }

    assert!(sizes.iter().all(|&size| size < sizes[1] + 32), "{sizes:?}");
    assert_eq!((race.status(), race.is_too_large), (Status::Abandoned, true));
    let paged = pages.iter().flat_map(|page| page.run.since(0));
    let numbers = paged.chain(race.log.tail.since(race.log.paged)).map(|entry| entry.number);
    assert!(numbers.eq(1..=MOST_ACTIONS));
}

#[test]
fn a_replay_from_any_entry_needs_only_its_page_and_the_one_before() {
    let (mut race, mut pages, mut seen) = (plain(3), Vec::new(), Vec::new());
    for nth in 0..200 {
        play(&mut race, &mut pages, if nth % 5 == 0 { Move::Roll } else { Move::Pass }, nth);
        seen.push(race.view(&RACE, Some(1)).unwrap().state);
    }

    for (after, view) in seen.iter().enumerate() {
        let page = after / ENTRIES_A_PAGE;
        let near = &pages[page.saturating_sub(1)..pages.len().min(page + 1)];
        let steps = race.replay(&RACE, near, Some(1), after..after + 1, usize::MAX).unwrap();
        assert_eq!((steps[0].entry.number, &steps[0].view), (after + 1, view));
    }
}

#[test]
fn a_repeat_is_known_after_its_entry_has_gone_to_a_page() {
    let mut race = started(1, 1, crate::play::Clock::per_turn(60), json!({"is_greedy": true}));
    step(&mut race, 0, Move::Pass, 1).unwrap();
    race.catch_up(&RACE, at(2)).unwrap();
    assert!(race.turn_page().is_some());
    let before = race.clone();

    assert_eq!(race.act(&RACE, 0, 0, &json!("Pass"), at(2)), Ok(()));
    assert_eq!(race.act(&RACE, 0, 0, &json!("Roll"), at(2)), Err(MatchError::StaleTurn(1)));
    assert_eq!(race, before);
}

#[test]
fn an_action_that_is_too_large_changes_nothing() {
    let mut race = plain(2);
    let before = race.clone();
    let shout = Move::Shout("a".repeat(33_000));
    assert_eq!(step(&mut race, 0, shout, 1), Err(MatchError::ActionTooLarge));
    assert_eq!(race, before);
}

#[test]
fn a_state_that_passes_its_limit_ends_the_match_at_once_with_no_result() {
    let (mut race, mut pages) = (plain(2), Vec::new());
    for second in 0..9 {
        assert_eq!(race.status(), Status::Active);
        play(&mut race, &mut pages, Move::Shout("a".repeat(32_000)), second);
        assert!(race.log.tail.since(0).len() <= 1, "large actions are not kept at hand");
    }

    assert_eq!((race.status(), race.is_too_large), (Status::Abandoned, true));
    assert_eq!((race.log.length(), race.ended_at), (8, Some(at(8))));
}

#[test]
fn a_match_reads_back_from_its_bytes_as_it_was() {
    let (mut race, mut pages) = (plain(3), Vec::new());
    (0..60).for_each(|second| play(&mut race, &mut pages, Move::Pass, second));
    resign(&mut race, 2, 200);

    assert_eq!(unpack(&pack(&race).unwrap()), Ok(race));
    assert_eq!(unpack(&pack(&pages).unwrap()), Ok(pages));
}

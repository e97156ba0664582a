use chrono::TimeDelta;
use parlor_rules::Difficulty;

use super::{any_puzzle, mean, rng};
use crate::rules::{
    FIRST_MOVE_LIMIT, PlannedMove,
    bot::{Personality, plan::Style, ranked, ranked_at},
    puzzle::{Puzzle, Seat, blanks_per_zone},
};

/// A planned move as someone watching the board would see it.
struct Seen {
    delay: f64,
    candidates: usize,
    correct: bool,
    plausible: bool,
    /// Whether the zone had cells with 1, with 2–4 and with 5 or more candidates to choose from.
    every_class_open: bool,
}

fn class(candidates: usize) -> usize {
    usize::from(candidates >= 2) + usize::from(candidates >= 5)
}

fn watch(puzzle: &Puzzle, seat: Seat, plan: &[PlannedMove]) -> Vec<Seen> {
    let (mut board, mut before) = (*puzzle.givens(), TimeDelta::zero());
    let see = |next: &PlannedMove| {
        assert!(seat.owns(next.cell) && board.get(next.cell).is_none());
        let open = puzzle.blanks(seat).filter(|&cell| board.get(cell).is_none());
        let classes: Vec<_> = open.map(|cell| class(board.candidates(cell).count())).collect();
        let seen = Seen {
            delay: (next.after - before).as_seconds_f64(),
            candidates: board.candidates(next.cell).count(),
            correct: puzzle.solution().get(next.cell) == Some(next.digit),
            plausible: board.candidates(next.cell).any(|digit| digit == next.digit),
            every_class_open: (0..3).all(|class| classes.contains(&class)),
        };
        board.set(next.cell, seen.correct.then_some(next.digit));
        before = next.after;
        seen
    };
    plan.iter().map(see).collect()
}

fn games(style: &Style, count: usize) -> Vec<Vec<Seen>> {
    let mut rng = rng(1);
    let game = |_| {
        let puzzle = any_puzzle(Difficulty::Medium, &mut rng);
        watch(puzzle, Seat::Two, &style.plan(puzzle, Seat::Two, &mut rng))
    };
    (0..count).map(game).collect()
}

fn style(personality: Personality) -> Style {
    Style { seconds_a_cell: 30.0, error_probability: 0.05, personality }
}

/// How far the longest delay of a game is from the shortest, once each is divided by its class's.
fn unevenness(game: &[Seen]) -> f64 {
    let paces = game.iter().map(|seen| seen.delay / [1.5, 3.0, 5.0][class(seen.candidates)]);
    paces.clone().fold(0.0, f64::max) / paces.fold(f64::MAX, f64::min)
}

#[test]
fn at_any_pace_a_bot_fills_its_zone_and_never_makes_the_third_error() {
    for seconds_a_cell in [0.1, 10.0, 1000.0] {
        let careless =
            Style { seconds_a_cell, error_probability: 1.0, ..style(Personality::Aggressive) };
        for game in games(&careless, 100) {
            assert_eq!(game.iter().filter(|seen| seen.correct).count(), 22);
            assert!(game.len() <= 24);
            assert!(game.iter().all(|seen| seen.delay >= 0.5));
            assert!(game[0].delay < FIRST_MOVE_LIMIT.as_seconds_f64());
            assert!(game.iter().all(|seen| seen.plausible || seen.candidates == 1));
        }
    }
}

#[test]
fn a_bot_picks_the_classes_70_20_and_10_percent_of_the_time() {
    let games = games(&style(Personality::Balanced), 1000);
    let free_choices = games.iter().flatten().filter(|seen| seen.correct && seen.every_class_open);
    for (wanted, share) in [0.7, 0.2, 0.1].into_iter().enumerate() {
        let picked = free_choices.clone().map(|seen| f64::from(class(seen.candidates) == wanted));
        assert!((mean(picked) - share).abs() < 0.025, "class {wanted}");
    }
}

#[test]
fn delays_follow_the_class_within_a_fifth() {
    let games = games(&style(Personality::Balanced), 100);
    assert!(games.iter().all(|game| unevenness(game) < 1.2 / 0.8 + 0.01));
}

#[test]
fn a_cautious_bot_is_steadier_and_errs_less_and_an_aggressive_one_the_opposite() {
    let games = Personality::ALL.map(|personality| games(&style(personality), 200));
    let moves = games.each_ref().map(|games| mean(games.iter().map(|game| game.len() as f64)));
    let spread = games.each_ref().map(|games| mean(games.iter().map(|game| unevenness(game))));
    assert!(moves.is_sorted_by(|a, b| a + 0.2 < *b), "{moves:?}");
    assert!(spread.is_sorted_by(|a, b| a + 0.2 < *b), "{spread:?}");
}

#[test]
fn a_ranked_bots_pace_follows_from_its_rating_and_the_difficulty() {
    let mut rng = rng(2);
    for (rating, difficulty, expected) in [
        (1000, Difficulty::Medium, 15.0),
        (1500, Difficulty::Medium, 6.71),
        (2000, Difficulty::Medium, 3.0),
        (1000, Difficulty::Easy, 10.5),
        (1000, Difficulty::Hard, 21.0),
        (100, Difficulty::Expert, 45.0),
        (u32::MAX, Difficulty::Easy, 1.5),
    ] {
        let pace = mean((0..200).map(|_| {
            let puzzle = any_puzzle(difficulty, &mut rng);
            let bot = ranked_at(rating, puzzle, difficulty, Seat::Two, &mut rng);
            bot.plan.last().unwrap().after.as_seconds_f64() / f64::from(blanks_per_zone(difficulty))
        }));
        assert!((pace / expected - 1.0).abs() < 0.01, "{rating} on {difficulty}: {pace}");
    }
}

#[test]
fn a_ranked_bot_has_a_name_and_a_rating_near_the_players_in_either_seat() {
    let mut rng = rng(3);
    for rating in [100, 1000, u32::MAX].repeat(50) {
        for seat in Seat::ALL {
            let puzzle = any_puzzle(Difficulty::Easy, &mut rng);
            let bot = ranked(rating, puzzle, Difficulty::Easy, seat, &mut rng);
            assert!(bot.rating >= 100 && bot.rating.abs_diff(rating) <= 50);
            assert!(bot.name.len() <= 20 && bot.name.split(' ').count() == 2);
            assert_eq!(
                watch(puzzle, seat, &bot.plan).iter().filter(|seen| seen.correct).count(),
                18
            );
        }
    }
}

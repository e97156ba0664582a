use std::{
    collections::{HashMap, HashSet},
    io::Write,
    process::{Command, Stdio},
};

use parlor_rules::Difficulty;

use super::{plain, puzzles, rng};
use crate::rules::puzzle::{Puzzle, Seat, grade, solve};

fn check_a_thousand(difficulty: Difficulty, blanks: usize) {
    let mut solutions = HashSet::new();
    for puzzle in puzzles(difficulty, 1000) {
        let givens = puzzle.givens();
        assert_eq!(solve(givens), Ok(*puzzle.solution()), "{givens}");
        assert_eq!(plain::solve(givens), Ok(*puzzle.solution()), "{givens}");
        assert!(solutions.insert(*puzzle.solution()), "{givens} repeats a solution");

        assert!(!givens.rows()[4].contains(&0), "{givens}");
        assert_eq!(Seat::ALL.map(|seat| puzzle.blanks(seat).count()), [blanks; 2], "{givens}");

        let grade = grade(givens).unwrap();
        assert_eq!(Seat::ALL.map(|seat| grade.zone_level(seat)), [difficulty; 2], "{givens}");
        assert_eq!(plain::level(givens).unwrap_or(Difficulty::Expert), difficulty, "{givens}");

        let [one, two] = Seat::ALL.map(|seat| f64::from(grade.effort(seat)));
        assert!(one.max(two) <= 1.25 * one.min(two), "{givens}");
    }
}

#[test]
fn a_thousand_easy_puzzles_are_unique_even_and_easy() {
    check_a_thousand(Difficulty::Easy, 18);
}

#[test]
fn a_thousand_medium_puzzles_are_unique_even_and_medium() {
    check_a_thousand(Difficulty::Medium, 22);
}

#[test]
fn a_thousand_hard_puzzles_are_unique_even_and_hard() {
    check_a_thousand(Difficulty::Hard, 25);
}

#[test]
fn a_thousand_expert_puzzles_are_unique_even_and_expert() {
    check_a_thousand(Difficulty::Expert, 26);
}

#[test]
fn the_same_seed_gives_the_same_puzzle() {
    let puzzle = |seed| Puzzle::generate(Difficulty::Hard, &mut rng(seed));
    assert_eq!(puzzle(7), puzzle(7));
    assert_ne!(puzzle(7), puzzle(8));
}

/// qqwing knows singles, locked candidates and pairs, and calls whatever needs more "Expert". So
/// its four levels fall exactly on ours.
#[test]
#[ignore = "needs the qqwing program"]
fn qqwing_finds_the_same_solutions_and_levels() {
    const SAMPLE: usize = 100;
    let levels = ["Simple", "Easy", "Intermediate", "Expert"];
    for (difficulty, level) in Difficulty::ALL.into_iter().zip(levels) {
        let sample: Vec<_> = puzzles(difficulty, SAMPLE).collect();
        let qqwing = Command::new("qqwing")
            .args(["--solve", "--count-solutions", "--stats", "--csv"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("qqwing is installed");
        for puzzle in &sample {
            writeln!(qqwing.stdin.as_ref().unwrap(), "{}", puzzle.givens()).unwrap();
        }
        let output = String::from_utf8(qqwing.wait_with_output().unwrap().stdout).unwrap();

        let mut lines = output.lines().map(|line| line.split(','));
        let header = lines.next().unwrap();
        let rows: Vec<HashMap<_, _>> =
            lines.map(|line| header.clone().zip(line).collect()).collect();
        assert_eq!(rows.len(), SAMPLE);
        for (row, puzzle) in rows.iter().zip(&sample) {
            assert_eq!(row["Solution"], puzzle.solution().to_string());
            assert_eq!(row["Solution Count"], "1");
            assert_eq!(row["Difficulty"], level, "{}", puzzle.givens());
        }
    }
}

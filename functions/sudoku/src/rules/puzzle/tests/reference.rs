//! Checks against 800 public puzzles that Sukaku Explainer has rated.

use std::{collections::BTreeMap, path::PathBuf};

use parlor_rules::Difficulty;

use crate::rules::puzzle::{Cell, Grid, grade, solve};

const FILES: [&str; 4] = ["easy", "medium", "hard", "diabolical"];

fn rated_puzzles(file: &str) -> Vec<(Grid, f64)> {
    let folder = std::env::var_os("PARLOR_REFERENCE_DATA").expect("PARLOR_REFERENCE_DATA is set");
    let path = PathBuf::from(folder).join(format!("puzzles/{file}.txt"));
    let text = std::fs::read_to_string(path).unwrap();
    let parse = |line: &str| {
        let fields: Vec<_> = line.split_whitespace().collect();
        (fields[1].parse().unwrap(), fields[2].parse().unwrap())
    };
    text.lines().map(parse).collect()
}

#[test]
#[ignore = "needs PARLOR_REFERENCE_DATA"]
fn reference_puzzles_are_all_solved() {
    let puzzles = FILES.map(rated_puzzles).concat();
    assert_eq!(puzzles.len(), 800);
    for (grid, _) in puzzles {
        let solution = solve(&grid).unwrap();
        assert!(solution.is_solved(), "{grid}");
        assert!(Cell::all().all(|c| grid.get(c).is_none() || grid.get(c) == solution.get(c)));
    }
}

#[test]
#[ignore = "needs PARLOR_REFERENCE_DATA"]
fn reference_ratings_rise_with_the_graders_levels() {
    const BEYOND_EXPERT: usize = Difficulty::ALL.len();
    let mut ratings = BTreeMap::<usize, Vec<f64>>::new();
    let level_totals = FILES.map(|file| {
        let mut counts = [0; BEYOND_EXPERT + 1];
        for (grid, rating) in rated_puzzles(file) {
            let level = grade(&grid).map_or(BEYOND_EXPERT, |grade| grade.level() as usize);
            // Explainer rates singles up to 2.3, and locked candidates and pairs up to 3.4.
            assert!(level > Difficulty::Medium as usize || rating <= 2.3, "{grid}");
            assert!(level > Difficulty::Hard as usize || rating <= 3.4, "{grid}");
            counts[level] += 1;
            ratings.entry(level).or_default().push(rating);
        }
        println!("{file:>10}: {counts:?} from easy to beyond expert");
        counts.iter().enumerate().map(|(level, count)| level * count).sum::<usize>()
    });
    let mean = |ratings: &Vec<f64>| ratings.iter().sum::<f64>() / ratings.len() as f64;
    let mean_ratings: Vec<_> = ratings.values().map(mean).collect();
    println!("mean rating by level: {mean_ratings:.2?}");

    assert!(level_totals.is_sorted_by(|a, b| a < b), "{level_totals:?}");
    assert_eq!(mean_ratings.len(), BEYOND_EXPERT + 1);
    assert!(mean_ratings.is_sorted_by(|a, b| a < b), "{mean_ratings:?}");
}

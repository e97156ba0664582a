//! Times the puzzle generator beside `qqwing --generate`, one difficulty after another.
//!
//! `cargo bench -p parlor-sudoku --bench generator -- [PUZZLES]` makes `PUZZLES` of ours at each
//! difficulty (2,000 by default) and a twentieth as many of qqwing's, each on one thread.

use std::{
    error::Error,
    hint::black_box,
    io::ErrorKind,
    process::{Command, ExitCode},
    time::Instant,
};

use parlor_rules::Difficulty;
use parlor_sudoku::rules::puzzle::Puzzle;
use rand::{SeedableRng, rngs::StdRng};

const P99_TARGET_MS: f64 = 50.0;

/// Each difficulty, qqwing's level with the same techniques, and how many times faster we aim to be.
const LEVELS: [(Difficulty, &str, f64); 4] = [
    (Difficulty::Easy, "simple", 20.0),
    (Difficulty::Medium, "easy", 20.0),
    (Difficulty::Hard, "intermediate", 3.0),
    (Difficulty::Expert, "expert", 3.0),
];

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    // Cargo passes `--bench` of its own.
    let size = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let count = size.map_or(Some(2000), |size| size.parse().ok()).filter(|&count| count >= 20);
    let count: usize = count.ok_or("PUZZLES must be a whole number, 20 or more")?;

    println!("| Difficulty | Mean | p99 | qqwing level | qqwing mean | Times as fast | Target |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for (difficulty, level, target) in LEVELS {
        let times = our_times_ms(difficulty, count);
        let mean = times.iter().sum::<f64>() / count as f64;
        let p99 = times[(count * 99).div_ceil(100) - 1];
        let theirs = qqwing_mean_ms(level, count / 20)?;
        let ratio = theirs / mean;
        let verdict = if ratio >= target && p99 < P99_TARGET_MS { "met" } else { "missed" };
        println!(
            "| {difficulty} | {mean:.3} ms | {p99:.2} ms | {level} | {theirs:.1} ms | {ratio:.0} \
             | {target}×, p99 under {P99_TARGET_MS} ms: {verdict} |"
        );
    }
    Ok(())
}

/// The time of each of `count` puzzles, shortest first.
fn our_times_ms(difficulty: Difficulty, count: usize) -> Vec<f64> {
    let mut rng = StdRng::seed_from_u64(0);
    let mut times: Vec<_> = (0..count)
        .map(|_| {
            let start = Instant::now();
            black_box(Puzzle::generate(difficulty, &mut rng));
            start.elapsed().as_secs_f64() * 1000.0
        })
        .collect();
    times.sort_by(f64::total_cmp);
    times
}

/// One process makes all `count` puzzles, so that its start-up hardly counts.
fn qqwing_mean_ms(level: &str, count: usize) -> Result<f64, Box<dyn Error>> {
    let start = Instant::now();
    let output = Command::new("qqwing")
        .args(["--generate", &count.to_string(), "--difficulty", level, "--one-line"])
        .output()
        .map_err(|error| match error.kind() {
            ErrorKind::NotFound => "qqwing is not installed (apt-get install qqwing)".to_owned(),
            _ => format!("cannot run qqwing: {error}"),
        })?;
    let elapsed = start.elapsed();
    let made = String::from_utf8_lossy(&output.stdout).lines().filter(|l| l.len() == 81).count();
    if !output.status.success() || made != count {
        return Err(format!("qqwing made {made} of {count} puzzles ({})", output.status).into());
    }
    Ok(elapsed.as_secs_f64() * 1000.0 / count as f64)
}

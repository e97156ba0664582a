//! `parlor import` of a Firebase app's users into an empty host, and then once more. Each has a
//! name, a rating, a balance and a saved document. Needs Linux, for the command's memory.
//!
//! `cargo bench --bench import -- [PLAYERS]`

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::Path,
    process::Stdio,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use parlor::{
    client::Client,
    host::{Host, Options},
};
use rand::{RngExt, SeedableRng, distr::Alphanumeric, rngs::StdRng};
use serde_json::json;
use tokio::process::Command;

#[allow(dead_code, reason = "the other benchmark uses the rest")]
#[path = "performance/figures.rs"]
mod figures;

#[tokio::main]
async fn main() -> Result<()> {
    let size: u32 = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(50_000).max(1);
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("players.jsonl");
    write_players(&file, size)?;
    let host =
        Host::start_app(&parlor::host::built_in_app(), Options::new(folder.path().join("data")))
            .await?;
    let operator = host.operator()?;

    let (took, peak) = import(&file, &operator, &format!("{size} imported")).await?;
    println!("{size} players in {took:.1?}, with at most {peak:.0} MB in the command");
    let began = Instant::now();
    host.drain().await?;
    let used = host.usage();
    println!("their events were all delivered {:.1?} later", began.elapsed());
    println!(
        "a player, with their events: {:.1} read units, {:.1} write units",
        used.read_units / f64::from(size),
        used.write_units / f64::from(size)
    );

    let (again, _) = import(&file, &operator, &format!("{size} up to date")).await?;
    let written = host.usage().since(&used).write_units;
    println!("again: {again:.1?}, and {written:.0} write units in all");
    host.stop().await;
    Ok(())
}

fn write_players(path: &Path, size: u32) -> Result<()> {
    let (mut file, mut rng) = (BufWriter::new(File::create(path)?), StdRng::seed_from_u64(1));
    for number in 0..size {
        let uid: String = (&mut rng).sample_iter(Alphanumeric).take(28).map(char::from).collect();
        let (wins, losses) = (rng.random_range(1..200), rng.random_range(0..200));
        let player = json!({
            "uid": uid,
            "profile": {"displayName": format!("{} {number}", &uid[..6]), "isAnonymous": false},
            "onlineStats": {
                "currentElo": rng.random_range(600..2200),
                "totalMatches": wins + losses,
                "wins": wins,
                "losses": losses,
            },
            "balanceCents": rng.random_range(1..10_000),
            "documents": {"settings": {"theme": "dark", "sound": true}},
        });
        writeln!(file, "{player}")?;
    }
    Ok(file.flush()?)
}

/// How long the command took to report `expected`, and its peak memory in megabytes.
async fn import(file: &Path, operator: &Client, expected: &str) -> Result<(Duration, f64)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.arg("import").arg(file).args(["--url", operator.url()]);
    command.env("PARLOR_TOKEN", operator.token().context("no token")?);
    let (began, mut peak) = (Instant::now(), 0.0);
    let mut child = command.stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
    let pid = child.id().context("it has ended")?;
    while child.try_wait()?.is_none() {
        peak = figures::memory(pid, "VmHWM").unwrap_or(peak);
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    let took = began.elapsed();
    let said = String::from_utf8(child.wait_with_output().await?.stdout)?;
    ensure!(said.contains(expected), "the command said: {said}");
    Ok((took, peak))
}

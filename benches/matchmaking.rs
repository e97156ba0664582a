//! A crowd of one rating searches at once, with the default five seconds and bots allowed: for
//! Sudoku Duo, and then for tables of four. Prints how many got a table of people, and at what cost.
//!
//! `cargo bench --bench matchmaking -- [SEARCHERS]`

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures::future::try_join_all;
use parlor::client::Client;
use parlor::host::{Host, Options};
use serde_json::json;

#[tokio::main]
async fn main() -> Result<()> {
    let size: usize = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(200).max(1);
    crowd(size, 2).await?;
    crowd(size, 4).await
}

async fn crowd(size: usize, seats: usize) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let host = Host::start_app(&parlor::host::built_in_app(), Options::new(folder.path())).await?;
    let anonymous = Client::new(host.url())?;
    let mut players = Vec::new();
    for _ in 0..size {
        players.push(anonymous.guest(None).await?.1);
    }
    host.drain().await?;

    let retries = || host.metrics("Conflicts").iter().sum::<f64>();
    let before = host.usage();
    let retries_before = retries();
    let searches = try_join_all(players.iter().map(|player| search(player, seats))).await?;
    let retried = retries() - retries_before;
    host.drain().await?;
    let used = host.usage().since(&before);
    host.stop().await;

    let mut tables = BTreeMap::<&str, usize>::new();
    for (id, _) in &searches {
        *tables.entry(id).or_default() += 1;
    }
    let full = tables.values().filter(|&&people| people == seats).count();
    let mut waits: Vec<Duration> = searches.iter().map(|(_, waited)| *waited).collect();
    waits.sort();
    println!("{seats} seats: {} of {size} searchers got a table of people", full * seats);
    println!("wait: median {:.2?}, longest {:.2?}", waits[size / 2], waits[size - 1]);
    println!(
        "a searcher, with their notification: {:.1} retries, {:.1} read units, {:.1} write units",
        retried / size as f64,
        used.read_units / size as f64,
        used.write_units / size as f64
    );
    Ok(())
}

/// The player's match, and how long the call took.
async fn search(player: &Client, seats: usize) -> Result<(String, Duration)> {
    let began = Instant::now();
    let reply = match seats {
        2 => player.call("matchmaking", json!({"difficulty": "medium"})).await,
        _ => player.post("/api/play/goofspiel/queue", json!({"seats": seats})).await,
    };
    Ok((reply.result()?["matchId"].to_string(), began.elapsed()))
}

//! A crowd of one rating searches at once, with the default five seconds and bots allowed.
//! Prints how many got a human.
//!
//! `cargo bench --bench matchmaking -- [SEARCHERS]`

use std::time::{Duration, Instant};

use anyhow::Result;
use futures::future::try_join_all;
use parlor::client::Client;
use parlor::host::{Host, Options};
use serde_json::json;

#[tokio::main]
async fn main() -> Result<()> {
    let size: usize = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(200).max(1);
    let folder = tempfile::tempdir()?;
    let host = Host::start_app(&parlor::host::built_in_app(), Options::new(folder.path())).await?;
    let anonymous = Client::new(host.url())?;
    let mut players = Vec::new();
    for _ in 0..size {
        players.push(anonymous.guest(None).await?.1);
    }
    host.drain().await?;

    let before = host.usage();
    let searches = try_join_all(players.iter().map(search)).await?;
    host.drain().await?;
    let used = host.usage().since(&before);
    host.stop().await;

    let humans = searches.iter().filter(|(got_human, _)| *got_human).count();
    let mut waits: Vec<Duration> = searches.into_iter().map(|(_, waited)| waited).collect();
    waits.sort();
    println!("{humans} of {size} searchers got a human");
    println!("wait: median {:.2?}, longest {:.2?}", waits[size / 2], waits[size - 1]);
    println!(
        "a searcher, with their notification: {:.1} read units, {:.1} write units",
        used.read_units / size as f64,
        used.write_units / size as f64
    );
    Ok(())
}

/// Whether the player got a human, and how long the call took.
async fn search(player: &Client) -> Result<(bool, Duration)> {
    let began = Instant::now();
    let found = player.call("matchmaking", json!({"difficulty": "medium"})).await.result()?;
    Ok((found["opponentFound"] == true, began.elapsed()))
}

//! What the leaderboards and the search by name cost to read when they are full. Exits 1 if a search
//! takes 20 read units, or any other request 30.
//!
//! `cargo bench --bench leaderboard -- [PLAYERS]`

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use parlor::{
    client::Client,
    host::{ClockMode, Host, Options, Role},
};
use parlor_core::players::{DifficultyStats, OnlineStats, Profile, leaderboard};
use parlor_platform::{
    Clock, SystemClock, Time,
    tokens::{Audience, Claims},
};
use parlor_rules::{Difficulty, PlayerId};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::Value;

const BUDGET: f64 = 30.0;
const SEARCH_BUDGET: f64 = 20.0;
const OWN_RANKS: usize = 200;

#[tokio::main]
async fn main() -> Result<()> {
    let size = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(100_000_usize).max(1);
    let folder = tempfile::tempdir()?;
    // The clock stands still, so no timer adds to the meter.
    let clock = ClockMode::Frozen(SystemClock.now());
    let host = Host::start_app(
        &parlor::host::built_in_app(),
        Options { clock, ..Options::new(folder.path()) },
    )
    .await?;
    let mut rng = StdRng::seed_from_u64(1);
    let players = (0..size).map(|number| player(number, host.now(), &mut rng));
    let players = players.collect::<Result<Vec<_>>>()?;
    host.load("PlayersTable", leaderboard::table_of(&players, host.now())?).await?;
    let anonymous = Client::new(host.url())?;

    println!("{size} players with names of 200 bytes");
    println!(
        "{:<22}{:>9}{:>14}{:>12}{:>13}",
        "", "requests", "median units", "most units", "median time"
    );
    let mut dearest = 0.0_f64;
    for board in ["overall", "medium"] {
        let (mut pages, mut listed, mut cursor) = (Costs::default(), 0, Value::from(""));
        while let Some(at) = cursor.as_str() {
            let path = format!("/api/leaderboards/{board}?limit=100&cursor={at}");
            let mut page = pages.measure(&host, &anonymous, &path).await?;
            listed += page["items"].as_array().map_or(0, Vec::len);
            cursor = page["cursor"].take();
        }
        ensure!(listed == size, "{board} listed {listed} players");
        dearest = dearest.max(pages.report(&format!("{board}, page of 100")));

        let mut ranks = Costs::default();
        for player in players.iter().step_by(size.div_ceil(OWN_RANKS)) {
            let expires_at = SystemClock.wall() + chrono::TimeDelta::hours(1);
            let claims = Claims::new(player.uid.as_str(), Audience::Player, expires_at);
            let as_signed_in = claims.counted_on(Some(host.now().date_naive()));
            let token = host.context().sign_claims(&as_signed_in).await?;
            let path = format!("/api/me/rank?board={board}");
            let own = ranks.measure(&host, &anonymous.with_token(&token), &path).await?;
            let ahead = players.iter().filter(|other| score(board, other) > score(board, player));
            ensure!(own["rank"] == 1 + ahead.count(), "{} has rank {}", player.uid, own["rank"]);
        }
        dearest = dearest.max(ranks.report(&format!("{board}, own rank")));
    }
    let search = search_by_name(&host, size).await?;
    host.stop().await;
    ensure!(search < SEARCH_BUDGET, "a search took {search} read units");
    ensure!(dearest < BUDGET, "a request took {dearest} read units");
    Ok(())
}

/// Pages through a search that everyone matches, and returns the most that a page cost.
async fn search_by_name(host: &Host, size: usize) -> Result<f64> {
    let support = host.named_operator("bench", Role::Support)?;
    let (mut pages, mut found, mut cursor) = (Costs::default(), 0, Value::from(""));
    while let Some(at) = cursor.as_str() {
        let path = format!("/api/admin/users?name=🎲&limit=100&cursor={at}");
        let mut page = pages.measure(host, &support, &path).await?;
        found += page["items"].as_array().map_or(0, Vec::len);
        cursor = page["cursor"].take();
    }
    ensure!(found == size, "the search found {found} players");
    Ok(pages.report("search, page of 100"))
}

/// Ratings fall in a bell around 1200, with a deviation of 290. Most players have few wins.
fn player(number: usize, now: Time, rng: &mut StdRng) -> Result<Profile> {
    let name = "🎲".repeat(50).try_into().map_err(|problem| anyhow!("a name {problem}"))?;
    let mut profile = Profile::new(PlayerId::new(format!("{number:036}")), name, now);
    let elo = 200 + (0..4).map(|_| rng.random_range(0..=500)).sum::<u32>();
    let wins = 2000_f64.powf(rng.random::<f64>().powi(2)) as u32 - 1;
    let fastest_ms = (wins > 0).then(|| rng.random_range(60_000..600_000));
    profile.stats =
        OnlineStats { elo, games_played: 2 * wins + 1, wins, losses: wins + 1, draws: 0 };
    profile.by_difficulty.insert(Difficulty::Medium, DifficultyStats { wins, fastest_ms });
    Ok(profile)
}

fn score(board: &str, player: &Profile) -> u32 {
    if board == "overall" { player.stats.elo } else { player.stats.wins }
}

#[derive(Default)]
struct Costs {
    units: Vec<f64>,
    times: Vec<Duration>,
}

impl Costs {
    async fn measure(&mut self, host: &Host, client: &Client, path: &str) -> Result<Value> {
        let (before, began) = (host.usage(), Instant::now());
        let body = client.get(path).await.result()?;
        self.times.push(began.elapsed());
        self.units.push(host.usage().since(&before).read_units);
        Ok(body)
    }

    /// Prints a row, and returns the most that a request cost.
    fn report(mut self, what: &str) -> f64 {
        self.units.sort_by(f64::total_cmp);
        self.times.sort();
        let count = self.units.len();
        let (median, most) = (self.units[count / 2], self.units[count - 1]);
        println!("{what:<22}{count:>9}{median:>14.1}{most:>12.1}{:>13.1?}", self.times[count / 2]);
        most
    }
}

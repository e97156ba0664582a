//! What an action costs between people who take their time, early and late in a long match.

use anyhow::{Context, Result, ensure};
use chrono::TimeDelta;
use parlor::client::Client;
use parlor_platform::Time;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{
    figures::{Samples, cpu_time, verdict},
    play::COLUMNS,
    stage::Stage,
};

const NAMES: [&str; 4] = ["Margaret Okafor", "jdubois_1987", "Hiroshi Tanaka", "Zoë Lindqvist"];
const THINKING_MILLIS: std::ops::Range<i64> = 800..8000;
const SCHEDULE: &str = include_str!("../../infra/sam-local/events/schedule.json");
const EARLY: usize = 50;
const LATE: usize = 5000;
/// Four pages of the log.
const WINDOW: usize = 192;
const POLLS: usize = 48;

const MOST_UNITS_IN_SPADES: f64 = 2.0;
const MOST_UNITS_IN_FOUR_IN_A_ROW: f64 = 1.1;
const MOST_CPU_RATIO: f64 = 1.2;

pub async fn run() -> Result<()> {
    let stage = Stage::new().await?;
    let mut long = Table::of_spades(&stage).await?;
    for first in [EARLY, LATE] {
        long.play_to(first).await?;
        let title = format!("Spades, {WINDOW} actions from action {first}");
        print_write_units(&mut long, WINDOW, &title, MOST_UNITS_IN_SPADES).await?;
    }
    compare_cpu_time(&mut Table::of_spades(&stage).await?, &mut long).await?;
    poll_as_a_spectator(&mut long).await?;

    let stage = Stage::new().await?;
    let mut duel = Table::open(&stage, "four-in-a-row", 2, json!({})).await?;
    duel.script = COLUMNS.chars().map(|it| json!({"column": it.to_digit(10)})).collect();
    let title = "Four in a Row, every action but the last";
    print_write_units(&mut duel, COLUMNS.len() - 1, title, MOST_UNITS_IN_FOUR_IN_A_ROW).await
}

struct Table<'a> {
    stage: &'a Stage,
    path: String,
    /// By seat.
    players: Vec<Client>,
    /// The whole match. Without it, the players choose at random.
    script: Vec<Value>,
    played: usize,
    to_act: usize,
    rng: StdRng,
    next_sweep: Time,
}

impl<'a> Table<'a> {
    async fn of_spades(stage: &'a Stage) -> Result<Self> {
        Self::open(stage, "spades", 4, json!({"settings": {"hands": 100}})).await
    }

    async fn open(stage: &'a Stage, game: &str, seats: usize, terms: Value) -> Result<Self> {
        let (_, host) = stage.client.guest(Some(NAMES[0])).await?;
        let route = format!("/api/play/{game}/matches");
        let lobby = host.post(&route, terms).await.result()?;
        let mut players = vec![host];
        for (seat, name) in NAMES.iter().enumerate().take(seats).skip(1) {
            let (_, guest) = stage.client.guest(Some(name)).await?;
            guest
                .post("/api/play/join", json!({"code": lobby["code"], "seat": seat}))
                .await
                .result()?;
            players.push(guest);
        }
        stage.host.drain().await?;
        Ok(Self {
            stage,
            path: format!("{route}/{}", lobby["matchId"].as_str().context("there is no match")?),
            players,
            script: Vec::new(),
            played: 0,
            to_act: 0,
            rng: StdRng::seed_from_u64(1),
            // Out of step with the turns' deadlines, as a schedule is.
            next_sweep: stage.host.now() + TimeDelta::seconds(30),
        })
    }

    /// Lets time pass, with the sweep once a minute, and gives the request for the next action.
    async fn think(&mut self) -> Result<Value> {
        let host = &self.stage.host;
        let view = self.players[self.to_act].get(&self.path).await.result()?;
        host.skip(TimeDelta::milliseconds(self.rng.random_range(THINKING_MILLIS))).await?;
        if host.now() >= self.next_sweep {
            host.invoke("play-sweep", serde_json::from_str(SCHEDULE)?).await?;
            self.next_sweep += TimeDelta::minutes(1);
        }
        let legal = view["legalActions"].as_array().context("there are no actions")?;
        let action = self.script.get(self.played).or(legal.choose(&mut self.rng));
        Ok(json!({"n": view["n"], "action": action}))
    }

    async fn send(&mut self, request: Value) -> Result<()> {
        let route = format!("{}/actions", self.path);
        let view = self.players[self.to_act].post(&route, request).await.result()?;
        self.played += 1;
        self.to_act = view["toAct"][0].as_u64().context("the match has ended")? as usize;
        Ok(())
    }

    async fn play_to(&mut self, played: usize) -> Result<()> {
        while self.played < played {
            let request = self.think().await?;
            self.send(request).await?;
        }
        Ok(())
    }
}

/// The match's own units include the transactions that write its pages.
async fn print_write_units(
    table: &mut Table<'_>,
    count: usize,
    title: &str,
    most: f64,
) -> Result<()> {
    let host = &table.stage.host;
    let start = host.usage();
    let mut on_the_match = 0.0;
    for _ in 0..count {
        let request = table.think().await?;
        let before = host.usage();
        table.send(request).await?;
        let used = host.usage().since(&before);
        on_the_match += used.write_units - used.index_write_units;
    }
    host.drain().await?;
    let own = on_the_match / count as f64;
    let all = host.usage().since(&start).write_units / count as f64;
    println!("{title}, against {most} write units an action:");
    println!("  the match and its pages: {own:.2}  {}", verdict(own <= most));
    println!("  with the due index and its sweep: {all:.2}  {}", verdict(all <= most));
    Ok(())
}

/// The two matches take turns, so that the machine's mood falls on both. The time is this
/// process's, which is the host and its client.
async fn compare_cpu_time(early: &mut Table<'_>, late: &mut Table<'_>) -> Result<()> {
    let timed = async |table: &mut Table<'_>| {
        let request = table.think().await?;
        let before = cpu_time(std::process::id())?;
        table.send(request).await?;
        anyhow::Ok(cpu_time(std::process::id())? - before)
    };
    let (mut earlier, mut later) = (Samples::default(), Samples::default());
    for nth in 0..EARLY + WINDOW {
        let (one, other) = (timed(early).await?, timed(late).await?);
        if nth >= EARLY {
            earlier.0.push(one);
            later.0.push(other);
        }
    }
    let (earlier, later) = (earlier.median(), later.median());
    println!(
        "CPU time an action: {earlier:.2} ms from action {EARLY}, and {later:.2} ms past action {LATE}: {:.2} times  {}",
        later / earlier,
        verdict(later / earlier <= MOST_CPU_RATIO)
    );
    Ok(())
}

async fn poll_as_a_spectator(table: &mut Table<'_>) -> Result<()> {
    let stage = table.stage;
    let link =
        table.players[0].post(&format!("{}/spectators", table.path), json!({})).await.result()?;
    let code = link["code"].as_str().context("there is no link")?;
    for missed in [0, 3] {
        let (mut times, mut units) = (Samples::default(), 0.0);
        for _ in 0..POLLS {
            table.play_to(table.played + 1).await?;
            let path = format!("/api/play/watch/{code}?after={}", table.played - missed);
            let before = stage.host.usage();
            let view = times.time(stage.client.get(&path)).await.result()?;
            ensure!(view["steps"].as_array().map(Vec::len) == Some(missed), "steps are missing");
            units += stage.host.usage().since(&before).read_units;
        }
        println!(
            "A spectator's poll, {missed} actions behind: {:.2} read units, {:.2} ms",
            units / POLLS as f64,
            times.median()
        );
    }
    Ok(())
}

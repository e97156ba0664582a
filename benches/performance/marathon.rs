//! The longest match that there can be, played to its end and read back.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use parlor::{client::Client, template::TEMPLATE};
use parlor_functions::{
    App,
    areas::WithGames,
    play::{Games, HostedGame},
};
use parlor_platform::{Clock, SystemClock};
use parlor_rules::play::{Dice, Game, MOST_ACTIONS, Outcome, Refusal, Seat, Terms};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{figures::Samples, stage::Stage};

const MATCHES: &str = "/api/play/marathon/matches";
const STEPS_A_PAGE: usize = 100;
const READS: usize = 25;

/// Two players add digits to their totals, for as long as a match may last.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Marathon {
    played: usize,
    totals: [usize; 2],
}

impl Game for Marathon {
    const ID: &'static str = "marathon";
    const NAME: &'static str = "Marathon";
    type Settings = ();
    type Action = usize;
    type View = Self;

    fn terms((): &()) -> Result<Terms, Refusal> {
        Ok(Terms::seats(2..=2))
    }

    fn start((): &(), _: usize, _: &mut Dice) -> Self {
        Self::default()
    }

    fn to_act(&self) -> Vec<Seat> {
        vec![self.played % 2]
    }

    fn actions(&self, _: Seat) -> Vec<usize> {
        (0..10).collect()
    }

    fn act(&mut self, seat: Seat, digit: &usize, _: &mut Dice) -> Result<(), Refusal> {
        self.totals[seat] += digit % 10;
        self.played += 1;
        Ok(())
    }

    fn view(&self, _: Option<Seat>) -> Self {
        self.clone()
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.played == MOST_ACTIONS).then(|| Outcome::by_score(self.totals))
    }
}

impl Games for Marathon {
    const ALL: &'static [HostedGame] = &[HostedGame::of::<Self>()];
}

pub async fn run() -> Result<()> {
    let stage = Stage::of(&App::new::<WithGames<Marathon>>(TEMPLATE), SystemClock.now()).await?;
    let players = [stage.client.guest(None).await?.1, stage.client.guest(None).await?.1];
    let lobby = players[0].post(MATCHES, json!({})).await.result()?;
    players[1].post("/api/play/join", json!({"code": lobby["code"]})).await.result()?;
    let path = format!("{MATCHES}/{}", lobby["matchId"].as_str().context("there is no match")?);

    let (started, before) = (Instant::now(), stage.host.usage());
    for turn in 0..MOST_ACTIONS {
        let request = json!({"n": turn / 2, "action": rand::random_range(0..10)});
        players[turn % 2].post(&format!("{path}/actions"), request).await.result()?;
    }
    let view = players[0].get(&path).await.result()?;
    ensure!(view["result"]["reason"] == "completion", "the match is {}", view["status"]);
    println!(
        "{MOST_ACTIONS} actions, to the end: {:.1} s, and {:.2} write units each",
        started.elapsed().as_secs_f64(),
        stage.host.usage().since(&before).write_units / MOST_ACTIONS as f64
    );
    stage.host.drain().await?;

    for (which, after) in [("first", 0), ("last", MOST_ACTIONS - STEPS_A_PAGE)] {
        let (mut times, before) = (Samples::default(), stage.host.usage());
        let route = format!("{path}/replay?after={after}");
        for _ in 0..READS {
            let page = times.time(players[0].get(&route)).await.result()?;
            let reached = &page["items"][STEPS_A_PAGE - 1]["state"]["played"];
            ensure!(*reached == after + STEPS_A_PAGE, "the {which} page ends at {reached}");
        }
        let units = stage.host.usage().since(&before).read_units / READS as f64;
        println!("The replay's {which} page: {:.1} ms, {units} read units", times.median());
    }
    export(&stage, &players[0]).await
}

async fn export(stage: &Stage, player: &Client) -> Result<()> {
    let (mut times, before) = (Samples::default(), stage.host.usage());
    let (mut entries, mut next) = (0, Some("/api/me/export".to_owned()));
    while let Some(target) = next {
        let part = times.time(player.get(&target)).await.result()?;
        let matches = part["play"]["matches"].as_array().into_iter().flatten();
        entries += matches.filter_map(|it| it["log"].as_array()).map(Vec::len).sum::<usize>();
        next = part["cursor"].as_str().map(|cursor| format!("/api/me/export?cursor={cursor}"));
    }
    ensure!(entries == MOST_ACTIONS, "the export has {entries} entries");
    println!(
        "The export: {} parts, {:.0} ms and {} read units in all",
        times.0.len(),
        times.0.iter().sum::<f64>(),
        stage.host.usage().since(&before).read_units
    );
    Ok(())
}

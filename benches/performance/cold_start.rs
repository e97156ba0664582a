//! From the start of a real bootstrap to its first answer, with TLS to loopback services, beside Node.

use std::{fmt, path::Path};

use anyhow::{Context, Result, ensure};
use chrono::TimeDelta;
use parlor::template::{Stack, TEMPLATE};
use parlor_platform::{Clock, SystemClock};
use serde_json::{Value, json};
use tokio::process::Command;

use crate::{
    duel::Duel,
    figures::Samples,
    lambda::{Lambda, Taken, bootstrap, http, tick},
    play::FOUR_IN_A_ROW,
    sign_in,
    stage::{Stage, binary, node},
    tls::Tls,
};

const RUNS: usize = 15;

pub async fn run() -> Result<()> {
    let stage = Stage::new().await?;
    stage.board("b").await?;
    // The board that the sample stream record names.
    stage.board("sample-board").await?;
    let tls = Tls::in_front_of(&stage).await?;
    // The host has no such route, so the feed's first run finds that it is down.
    let feed = ("ScoreFeedUrl".to_owned(), format!("{}/no-feed", stage.host.url()));
    let functions = Stack::parse(TEMPLATE, &[feed])?.functions;
    let (mut ours, mut nodes) = (vec![Starts::default(); functions.len()], Starts::default());
    for run in 0..RUNS {
        for (function, starts) in functions.iter().zip(&mut ours) {
            // A bootstrap keeps real time, by which a match from the host's past is over.
            stage.host.skip(SystemClock.now() - stage.host.now()).await?;
            let name = &function.binary;
            let events =
                [event(&stage, name, 2 * run).await?, event(&stage, name, 2 * run + 1).await?];
            stage.host.drain().await?;
            starts.add(bootstrap(function), &tls, events).await.context(name.clone())?;
        }
        nodes.add(node("function.js"), &tls, [json!({}), json!({})]).await?;
    }

    println!("Medians of {RUNS}, over TLS with {} root certificates.", tls.roots);
    println!("  {:22} {nodes}", "Node");
    for (function, starts) in functions.iter().zip(&ours) {
        let share = nodes.cpu.median() / starts.cpu.median();
        let zip = zipped(&binary(&function.binary))?;
        println!("  {:22} {starts}  zip {zip:.1} MB  1/{share:.0} of Node's CPU", function.binary);
    }
    Ok(())
}

#[derive(Clone, Default)]
struct Starts {
    cpu: Samples,
    time: Samples,
    peak: Samples,
    /// Of the invocation after the first.
    warm_cpu: Samples,
}

impl Starts {
    async fn add(&mut self, command: Command, tls: &Tls, [first, next]: [Value; 2]) -> Result<()> {
        let mut lambda = Lambda::start(tls.trusted_by(command), &tls.url).await?;
        let Taken { time, cpu, peak } = lambda.invoke(first).await?;
        self.cpu.0.push(cpu);
        self.time.0.push(time);
        self.peak.0.push(peak);
        self.warm_cpu.0.push(lambda.invoke(next).await?.cpu);
        Ok(())
    }
}

impl fmt::Display for Starts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [cpu, time, peak, warm] =
            [&self.cpu, &self.time, &self.peak, &self.warm_cpu].map(Samples::median);
        write!(f, "CPU {cpu:5.1} ms  clock {time:5.1} ms  {peak:4.1} MB  warm CPU {warm:4.1} ms")
    }
}

/// An event on which the function does its usual work, signing key and storage included.
async fn event(stage: &Stage, function: &str, run: usize) -> Result<Value> {
    let player = stage.buyer().await?;
    let callable = |name: &str, data: Value| {
        http(&player, "POST", &format!("/{name}"), &json!({"data": data}))
    };
    Ok(match function {
        "players" => http(&player, "PATCH", "/api/me", &json!({"displayName": "Ann"})),
        "account" => http(&player, "GET", "/api/me/export", &Value::Null),
        "matchmaking" => callable(function, json!({"difficulty": "medium", "waitSeconds": 0})),
        "create-private-match" => callable("createPrivateMatch", json!({"difficulty": "medium"})),
        "join-private-match" => {
            let lobby = stage
                .buyer()
                .await?
                .call("createPrivateMatch", json!({"difficulty": "medium"}))
                .await
                .result()?;
            callable("joinPrivateMatch", json!({"matchCode": lobby["matchCode"]}))
        }
        "sudoku-play" | "update-elo" => {
            let duel = Duel::private(&stage.client, "medium", "Ann").await?;
            let (resign, host) = (format!("{}/resign", duel.path), &duel.players[0]);
            if function == "sudoku-play" {
                return Ok(http(host, "POST", &resign, &Value::Null));
            }
            let over = host.post(&resign, json!({})).await.result()?;
            http(host, "POST", "/updateElo", &json!({"data": {"matchId": over["matchId"]}}))
        }
        "play" => {
            let duel = FOUR_IN_A_ROW.private(&stage.client).await?;
            let action = json!({"n": 0, "action": {"column": 3}});
            http(&duel.players[0], "POST", &format!("{}/actions", duel.path), &action)
        }
        "enter-board" => {
            callable("enterBoard", json!({"boardId": "b", "selectedSquareIndexes": [run]}))
        }
        "squares" => http(&player, "GET", "/api/boards/b", &Value::Null),
        "pools" => {
            let game = json!({"homeTeam": "Home", "awayTeam": "Away", "startTime": stage.host.now() + TimeDelta::hours(1)});
            let pool = json!({"name": "Office", "game": game});
            let pool = player.post("/api/pools", pool).await.result()?;
            let squares =
                format!("/api/pools/{}/squares", pool["code"].as_str().unwrap_or_default());
            http(&player, "POST", &squares, &json!({"indexes": [0]}))
        }
        "memory-flip" => {
            http(&stage.couple().await?[0], "POST", "/api/sync/memory-flip", &json!({}))
        }
        "audit" => http(&stage.host.operator()?, "GET", "/api/admin/audit?limit=1", &Value::Null),
        "operator" => http(&stage.host.operator()?, "GET", "/api/admin/log", &Value::Null),
        "wallet" => {
            let uid = player.get("/api/me").await.result()?["uid"].take();
            let path = format!("/api/admin/users/{}/adjustments", uid.as_str().unwrap_or_default());
            let deposit = json!({"amountCents": 100, "reference": "cold"});
            http(&stage.host.operator()?, "POST", &path, &deposit)
        }
        "import" => {
            let players = json!({"players": [{"uid": format!("old{run}"), "displayName": "Ida"}]});
            http(&stage.host.operator()?, "POST", "/api/admin/import/players", &players)
        }
        "sessions" => {
            let player = player.by_name();
            let device = sign_in::add_passkey(&player).await?;
            let answer = sign_in::answer(&player, &device).await?;
            let mut event = http(&player, "POST", "/api/auth/passkey", &answer);
            event["headers"] = json!({"host": player.url().trim_start_matches("http://"), "x-forwarded-proto": "http"});
            event
        }
        "web" => http(&player, "GET", "/", &Value::Null),
        "realtime" => {
            let url = player.post("/api/realtime/ticket", json!({})).await.result()?["url"].take();
            let ticket = url.as_str().and_then(|url| url.rsplit('=').next());
            let context = json!({"connectionId": format!("c{run}"), "eventType": "CONNECT", "identity": {}, "connectedAt": 0, "requestTimeEpoch": 0});
            json!({"requestContext": context, "queryStringParameters": {"ticket": ticket}})
        }
        "notify" => {
            let uid = player.get("/api/me").await.result()?["uid"].take();
            let detail = json!({"id": "e", "time": stage.host.now(), "type": "board.drawn", "boardId": "b", "gameId": "b", "owners": [uid]});
            json!({"source": "parlor", "detail-type": "board.drawn", "detail": detail})
        }
        "rate-match" | "board-full" | "relay" => sample(function)?,
        _ => tick(),
    })
}

fn sample(function: &str) -> Result<Value> {
    let name = if function == "board-full" { "squares-stream.json" } else { "sudoku-stream.json" };
    Ok(serde_json::from_slice(&std::fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("infra/sam-local/events").join(name),
    )?)?)
}

/// In megabytes of a million bytes.
fn zipped(binary: &Path) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let zip = folder.path().join("bootstrap.zip");
    ensure!(
        std::process::Command::new("python3")
            .args(["-m", "zipfile", "-c"])
            .args([&zip, binary])
            .status()?
            .success()
    );
    Ok(zip.metadata()?.len() as f64 / 1e6)
}

//! The hosts that are measured, and the set-up that several sections share.

use std::{
    path::{Path, PathBuf},
    process::Stdio,
};

use anyhow::{Context, Result};
use chrono::TimeDelta;
use parlor::{
    client::Client,
    host::{ClockMode, Host, Options},
};
use parlor_functions::App;
use parlor_platform::{Clock, SystemClock, Time};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

/// A host in this process. Its clock stands still, so no timer adds to the meter.
pub struct Stage {
    pub host: Host,
    pub client: Client,
    pub folder: TempDir,
}

impl Stage {
    pub async fn new() -> Result<Self> {
        Self::at(SystemClock.now()).await
    }

    pub async fn at(time: Time) -> Result<Self> {
        Self::of(&parlor::host::built_in_app(), time).await
    }

    pub async fn of(app: &App, time: Time) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let options = Options::new(folder.path());
        let options =
            Options { clock: ClockMode::Frozen(time), aws_listen: Some(options.listen), ..options };
        let host = Host::start_app(app, options).await?;
        Ok(Self { client: Client::new(host.url())?, host, folder })
    }

    pub fn aws_url(&self) -> Result<&str> {
        self.host.aws_url().context("the host serves no AWS endpoint")
    }

    /// A guest with $1,000.
    pub async fn buyer(&self) -> Result<Client> {
        let (uid, client) = self.client.guest(None).await?;
        let deposit = json!({"amountCents": 100_000, "reference": format!("deposit-{uid}")});
        self.host
            .operator()?
            .post(&format!("/api/admin/users/{uid}/adjustments"), deposit)
            .await
            .result()?;
        Ok(client)
    }

    /// A game that starts in an hour.
    pub async fn game(&self, id: &str) -> Result<()> {
        let game = json!({"gameId": id, "homeTeam": "Home", "awayTeam": "Away", "startTime": self.host.now() + TimeDelta::hours(1)});
        self.host.operator()?.post("/api/admin/games", game).await.result().map(drop)
    }

    /// A board at $1 a square, on a new game of the same id.
    pub async fn board(&self, id: &str) -> Result<()> {
        self.game(id).await?;
        self.host
            .operator()?
            .post("/api/admin/boards", json!({"gameId": id, "boardId": id, "priceCents": 100}))
            .await
            .result()?;
        Ok(())
    }

    /// Two partners, the one who starts first.
    pub async fn couple(&self) -> Result<[Client; 2]> {
        let mut guests = [self.client.guest(None).await?, self.client.guest(None).await?];
        guests.sort_by(|(left, _), (right, _)| left.cmp(right));
        let [(_, first), (_, second)] = guests;
        let invite = first.post("/api/couples/invite", json!({})).await.result()?;
        second.post("/api/couples/join", json!({"code": invite["code"]})).await.result()?;
        Ok([first, second])
    }
}

/// A Memory Flip move on the first two cards that are face down.
pub fn card_move(puzzle: &Value) -> Value {
    let hidden: Vec<_> = puzzle["cards"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|card| card["status"] == "hidden")
        .collect();
    json!({"puzzleId": puzzle["id"], "card1Id": hidden[0]["id"], "card2Id": hidden[1]["id"]})
}

/// `parlor serve` in a process of its own, whose memory is then its own too.
pub struct Served {
    pub pid: u32,
    pub client: Client,
    _child: Child,
}

impl Served {
    pub async fn on(data: &Path) -> Result<Self> {
        let mut command = Command::new(binary("parlor"));
        command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data);
        let (line, child) = first_line(command).await?;
        let client = Client::new(line.rsplit(' ').next().unwrap_or_default())?;
        Ok(Self { pid: child.id().context("parlor has ended")?, client, _child: child })
    }
}

/// Starts a server, and waits for the line with which it says that it is ready.
pub async fn first_line(mut command: Command) -> Result<(String, Child)> {
    let mut child = command.stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
    let mut lines = BufReader::new(child.stdout.take().context("no output")?).lines();
    Ok((lines.next_line().await?.context("the server did not start")?, child))
}

/// One of the workspace's binaries, from this build.
pub fn binary(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_parlor")).with_file_name(name)
}

/// A command that runs one of the Node programs beside which Parlor is measured.
pub fn node(script: &str) -> Command {
    let mut command = Command::new("node");
    command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/node").join(script));
    command
}

//! The long runs behind docs/guarantees.md, each against a `parlor` child process.
//!
//! ```text
//! cargo bench --bench soak -- faults [--seeds 20] [--operations 100000]
//! cargo bench --bench soak -- kills [--kills 20]
//! ```

use std::{
    cell::Cell,
    path::{Path, PathBuf},
    process::{ExitCode, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use indicatif::ProgressBar;
use parlor::{client::Client, host::Usage};
use parlor_simulation::{Report, Settings, Simulation};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
    time::sleep,
};

/// The stages of a round in which kills fall, in turn, and at most how many milliseconds into each.
const TARGETS: [(&str, u64); 4] =
    [("playing", 1000), ("playing", 1000), ("claiming", 60), ("paying", 300)];

#[derive(Parser)]
struct Args {
    /// Which run. Without it, both
    run: Option<Run>,
    /// How many hosts the fault run uses, each with its own seed
    #[arg(long, default_value_t = 20)]
    seeds: u64,
    /// The first seed
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The least number of operations of the fault run, over all seeds
    #[arg(long, default_value_t = 100_000)]
    operations: u64,
    /// How often the kill run kills its host
    #[arg(long, default_value_t = 20)]
    kills: usize,
    /// Players in a round
    #[arg(long, default_value_t = 24)]
    players: usize,
    /// The host to run
    #[arg(long, env = "PARLOR_BIN", default_value = env!("CARGO_BIN_EXE_parlor"))]
    binary: PathBuf,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Run {
    Faults,
    Kills,
}

/// A host, which is killed when this is dropped.
struct Server {
    child: Child,
    url: String,
}

impl Server {
    async fn start(args: &Args, data: &Path, listen: &str, faults: Option<u64>) -> Result<Self> {
        let mut command = Command::new(&args.binary);
        command.args(["serve", "--test-clock", "--listen", listen, "--data"]).arg(data);
        command.args(faults.map(|seed| format!("--faults={seed}")));
        let log = std::fs::File::options().create(true).append(true).open(data.join("log"))?;
        let mut child = command.stdout(Stdio::piped()).stderr(log).kill_on_drop(true).spawn()?;
        let mut lines = BufReader::new(child.stdout.take().context("no output")?).lines();
        let ready = lines.next_line().await?.unwrap_or_default();
        let url = ready.strip_prefix("Parlor is ready at ").with_context(|| {
            let log = std::fs::read_to_string(data.join("log")).unwrap_or_default();
            format!("the host did not start: {}", log.lines().last().unwrap_or_default())
        })?;
        Ok(Self { child, url: url.to_owned() })
    }

    async fn operator(&self, args: &Args, data: &Path) -> Result<Client> {
        let mut command = Command::new(&args.binary);
        let output = command.args(["token", "--operator", "--data"]).arg(data).output().await?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(Client::new(&self.url)?.with_token(&String::from_utf8(output.stdout)?))
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<ExitCode> {
    let (args, mut is_clean) = (Args::parse(), true);
    for run in [Run::Faults, Run::Kills].into_iter().filter(|&it| args.run.unwrap_or(it) == it) {
        let started = Instant::now();
        let report = match run {
            Run::Faults => fault_run(&args).await?,
            Run::Kills => kill_run(&args).await?,
        };
        println!("{report}\nIt took {:.0?}.\n", started.elapsed());
        is_clean &= report.violations.is_empty();
    }
    Ok(if is_clean { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

async fn fault_run(args: &Args) -> Result<Report> {
    let (mut total, mut struck, mut calls) = (Report::default(), Usage::default(), 0);
    for seed in args.seed..args.seed + args.seeds {
        let data = tempfile::tempdir()?;
        let mut server = Server::start(args, data.path(), "127.0.0.1:0", Some(seed)).await?;
        let operator = server.operator(args, data.path()).await?;
        let settings = Settings { seed, players: args.players, ..Settings::default() };
        let simulation = Simulation::connect(&operator, settings).await?;
        while simulation.operations() < args.operations.div_ceil(args.seeds) {
            simulation.play_round().await;
        }
        let usage: Usage = serde_json::from_value(operator.get("/_local/meter").await.result()?)?;
        server.child.kill().await?;

        let report = simulation.finish();
        println!("seed {seed}: {} operations, {} faults", report.operations, usage.faults);
        keep_if_broken(&report, data);
        calls += usage.reads + usage.writes;
        for (fault, count) in usage.faults_by_kind {
            *struck.faults_by_kind.entry(fault).or_default() += count;
        }
        total.absorb(report);
    }
    println!("{calls} DynamoDB calls. Faults: {:?}", struck.faults_by_kind);
    Ok(total)
}

/// Plays rounds until the host has been killed often enough. The last round is checked in full.
async fn kill_run(args: &Args) -> Result<Report> {
    let data = tempfile::tempdir()?;
    let mut server = Server::start(args, data.path(), "127.0.0.1:0", None).await?;
    let (operator, progress) = (server.operator(args, data.path()).await?, ProgressBar::hidden());
    let settings = Settings {
        seed: args.seed,
        players: args.players,
        progress: progress.clone(),
        ..Settings::default()
    };
    let (simulation, kills) = (Simulation::connect(&operator, settings).await?, Cell::new(0));
    let play = async {
        while kills.get() < args.kills {
            simulation.play_round().await;
        }
        anyhow::Ok(())
    };
    let kill = async {
        let mut rng = StdRng::seed_from_u64(args.seed);
        for (stage, latest) in TARGETS.into_iter().cycle().take(args.kills) {
            while progress.prefix() != stage {
                sleep(Duration::from_millis(1)).await;
            }
            sleep(Duration::from_millis(rng.random_range(0..latest))).await;
            println!("kill -9 while {}", progress.prefix());
            server.child.kill().await?;
            kills.set(kills.get() + 1);
            let address = server.url.trim_start_matches("http://");
            server = Server::start(args, data.path(), address, None).await?;
        }
        Ok(())
    };
    futures::try_join!(play, kill)?;
    server.child.kill().await?;

    let mut report = simulation.finish();
    report.checked.insert("kills", kills.get() as u64);
    keep_if_broken(&report, data);
    Ok(report)
}

fn keep_if_broken(report: &Report, data: tempfile::TempDir) {
    if let Some(first) = report.violations.first() {
        println!("{first}\nThe host's data and log are kept in {}", data.keep().display());
    }
}

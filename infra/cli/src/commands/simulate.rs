//! `parlor simulate`.

use std::{num::NonZeroUsize, process::ExitCode, time::Duration};

use anyhow::Result;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use parlor_simulation::{Settings, Simulation};

use crate::client::Client;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The API's address. Use a stack that nobody else plays on: the players and money stay
    #[arg(long)]
    url: String,
    /// An operator's token, from `parlor token --operator`
    #[arg(long, env = "PARLOR_TOKEN", hide_env_values = true)]
    token: String,
    /// Decides what the players do
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Players who play every game at once, in each round
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u16).range(4..=1000))]
    players: u16,
    /// Rounds to play, each with new players
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// Run only this many of a round's scripts together, for a slow server such as `sam local`
    #[arg(long, value_name = "N")]
    at_once: Option<NonZeroUsize>,
    /// Wait for deadlines, about four minutes a round, even if the host has a test clock
    #[arg(long)]
    real_time: bool,
    /// An ID token that the stack trusts and no player has used, to try linking with
    #[arg(long, value_name = "TOKEN", env = "PARLOR_ID_TOKEN", hide_env_values = true)]
    id_token: Option<String>,
}

pub(super) async fn run(args: Args) -> Result<ExitCode> {
    let style =
        ProgressStyle::with_template("{elapsed:>4} {prefix:16} {bar:30} {pos}/{len}  {msg}")?;
    let progress = ProgressBar::no_length().with_style(style);
    let settings = Settings {
        seed: args.seed,
        players: args.players.into(),
        at_once: args.at_once,
        real_time: args.real_time,
        id_token: args.id_token,
        progress: progress.clone(),
    };
    let operator = Client::new(&args.url)?.with_token(&args.token);
    let simulation = Simulation::connect(&operator, settings).await?;
    progress.enable_steady_tick(Duration::from_millis(250));
    for round in 1..=args.rounds {
        simulation.play_round().await;
        progress.suspend(|| eprintln!("Round {round} of {} is checked.", args.rounds));
    }
    progress.finish_and_clear();

    let report = simulation.finish();
    println!("{report}");
    Ok(if report.violations.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

//! `parlor import`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parlor_tools::import::{Checked, Reading, Upload, counted};

use crate::client::Client;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Players and couples, as JSON, JSON Lines or CSV
    file: PathBuf,
    /// The address of a local host or a deployed stack
    #[arg(long, default_value = "http://127.0.0.1:8080")]
    url: String,
    /// An admin's token, from `parlor token --operator`
    #[arg(long, env = "PARLOR_TOKEN", hide_env_values = true, required_unless_present = "dry_run")]
    token: Option<String>,
    /// Check the file, say what it holds, and send nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    reading: Reading,
}

/// Exits with 1 if the file has a fault, or the server refuses a record.
pub(super) async fn run(args: Args) -> Result<ExitCode> {
    let (client, name) = (Client::new(&args.url)?, args.file.display());
    let file =
        Checked::read(&args.file, &args.reading).with_context(|| format!("cannot read {name}"))?;
    file.remarks().for_each(|sentence| println!("{sentence}"));
    let faults = counted(file.faults, "fault");
    ensure!(file.faults == 0, "{name} has {faults}, so nothing was imported");
    let records = file.totals.players + file.totals.couples;
    ensure!(records > 0, "{name} has no records");
    println!("The file has {}.", file.totals);
    let Some(token) = args.token.filter(|_| !args.dry_run) else {
        println!("This was a dry run, so nothing was imported.");
        return Ok(ExitCode::SUCCESS);
    };

    let template = "Importing {wide_bar} {human_pos}/{human_len}, {eta} left {msg}";
    let progress = ProgressBar::new(records as u64).with_finish(ProgressFinish::AndClear);
    let progress = progress.with_style(ProgressStyle::with_template(template)?);
    let mut upload = Upload::new(client.with_token(&token), progress);
    let mut refused = upload.send("Players", file.players).await?;
    refused += upload.send("Couples", file.couples).await?;
    Ok(if refused > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

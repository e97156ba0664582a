//! `parlor check`.

use std::{process::ExitCode, time::Duration};

use anyhow::Result;
use parlor_core::App;

use super::target::Target;
use crate::check::{self, Report};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    target: Target,
    /// How long to wait for the background functions. A schedule takes up to a minute
    #[arg(long, value_name = "TIME", default_value = "100s", value_parser = humantime::parse_duration)]
    wait: Duration,
}

/// Exits with 1 if anything failed. Warnings come last, where they are seen, and fail nothing.
pub(super) async fn run(app: &App, Args { target, wait }: Args) -> Result<ExitCode> {
    let mut report = Report::new(|finding| println!("{finding}"));
    let patience = async {
        eprintln!("Waiting up to {} for a schedule to fire.", humantime::format_duration(wait));
        tokio::time::sleep(wait).await;
    };
    check::run(&target.operator()?, app.template(), patience, &mut report).await?;
    for warning in report.warnings() {
        println!("{warning}");
    }
    let failures = report.failures();
    if failures.is_empty() {
        println!("The stack works.");
        return Ok(ExitCode::SUCCESS);
    }
    println!("Failed: {}.", failures.join("; "));
    Ok(ExitCode::FAILURE)
}

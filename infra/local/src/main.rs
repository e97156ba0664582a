//! The `parlor` command.

use std::process::ExitCode;

use clap::Parser;
use parlor::commands::Cli;

#[tokio::main]
async fn main() -> ExitCode {
    Cli::parse().run().await.unwrap_or_else(|error| {
        eprintln!("parlor: {error:#}");
        ExitCode::FAILURE
    })
}

//! The command line.

mod audit;
mod check;
mod demo;
mod import;
mod new;
mod serve;
mod simulate;
mod target;
mod template;
mod token;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use parlor_functions::App;
use tracing::Level;
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

use crate::app::built_in_app;

/// A server-authoritative backend for casual multiplayer games. Without a command, it serves.
#[derive(Parser)]
#[command(name = "parlor", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Run the whole backend in this process
    Serve(serve::Args),
    /// Serve, with stand-ins, so that one person can try every game
    Demo(serve::Args),
    /// Make a project with a game of your own, which depends on Parlor
    New(new::Args),
    /// In such a project, bring template.yaml up to date with Parlor and the games. Edits are kept
    Template(template::Args),
    /// Print an operator's token
    Token(token::Args),
    /// Check every wallet, board and rating against its records
    Audit(target::Target),
    /// Try a deployed stack's wiring: CORS, paths, sockets, streams, the bus, schedules and each function's start
    Check(check::Args),
    /// Import players and couples from JSON Lines, a JSON array or CSV
    Import(import::Args),
    /// Play every game through the API, and check the outcome
    Simulate(simulate::Args),
}

/// A whole program: carries this process's command line out with `app`, and prints any error.
#[tokio::main]
pub async fn run_program(app: &App) -> ExitCode {
    Cli::parse().run_app(app).await.unwrap_or_else(|error| {
        eprintln!("parlor: {error:#}");
        ExitCode::FAILURE
    })
}

impl Cli {
    /// Carries the command out, with Parlor's own app.
    pub async fn run(self) -> Result<ExitCode> {
        self.run_app(&built_in_app()).await
    }

    /// Carries the command out. `serve` and `demo` run `app`.
    pub async fn run_app(self, app: &App) -> Result<ExitCode> {
        log_to_stderr();
        match self.command.unwrap_or(Command::Serve(self.serve)) {
            Command::Serve(args) => serve::run(app, args).await,
            Command::Simulate(args) => simulate::run(args).await,
            Command::Audit(args) => audit::run(args).await,
            Command::Check(args) => check::run(app, args).await,
            Command::Import(args) => import::run(args).await,
            Command::Demo(args) => demo::run(app, args).await,
            Command::New(args) => new::run(&args),
            Command::Template(args) => template::run(app, &args),
            Command::Token(args) => token::run(&args),
        }
    }
}

/// Libraries log at `warn` only: below that, the SDK prints requests, tokens included.
fn log_to_stderr() {
    let is_terminal = std::io::IsTerminal::is_terminal(&std::io::stderr());
    let format = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(is_terminal)
        .with_target(false);
    tracing_subscriber::registry()
        .with(format)
        .with(Targets::new().with_default(Level::WARN).with_target("parlor", Level::INFO))
        .init();
}

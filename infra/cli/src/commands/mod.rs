//! The command line.

mod check;
#[cfg(feature = "simulation")]
mod demo;
#[cfg(feature = "built-in")]
mod generate;
mod import;
#[cfg(feature = "built-in")]
mod new;
mod serve;
#[cfg(feature = "simulation")]
mod simulate;
mod target;
mod template;
mod token;
mod types;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use parlor_core::App;
use tracing::Level;
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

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
    #[cfg(feature = "simulation")]
    Demo(serve::Args),
    /// Make a project with a game of your own, which depends on Parlor
    #[cfg(feature = "built-in")]
    New(new::Args),
    /// Bring a project's template.yaml up to date with Parlor and its games. Edits are kept
    Template(template::Args),
    /// Write TypeScript types for each game's settings, actions and view
    Types(types::Args),
    /// Print an operator's token
    Token(token::Args),
    /// Check every wallet, board and rating against its records
    Audit(target::Target),
    /// Try a deployed stack's wiring: CORS, paths, sockets, streams, the bus, schedules and each function's start
    Check(check::Args),
    /// Import players and couples from JSON Lines, a JSON array or CSV
    Import(import::Args),
    /// Play every game through the API, and check the outcome
    #[cfg(feature = "simulation")]
    Simulate(simulate::Args),
    /// In a checkout of Parlor, write every file that is generated from its code
    #[cfg(feature = "built-in")]
    #[command(hide = true)]
    Generate,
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
    /// Carries the command out. `serve` and `demo` run `app`.
    pub async fn run_app(self, app: &App) -> Result<ExitCode> {
        log_to_stderr();
        match self.command.unwrap_or(Command::Serve(self.serve)) {
            Command::Serve(args) => serve::run(app, args).await,
            #[cfg(feature = "simulation")]
            Command::Simulate(args) => simulate::run(args).await,
            Command::Audit(args) => parlor_tools::audit::run(&args.operator()?).await,
            Command::Check(args) => check::run(app, args).await,
            Command::Import(args) => import::run(args).await,
            #[cfg(feature = "simulation")]
            Command::Demo(args) => demo::run(app, args).await,
            #[cfg(feature = "built-in")]
            Command::New(args) => new::run(&args),
            Command::Template(args) => template::run(app, &args),
            Command::Types(args) => types::run(app, &args),
            Command::Token(args) => token::run(&args),
            #[cfg(feature = "built-in")]
            Command::Generate => generate::run(app),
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

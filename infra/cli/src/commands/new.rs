//! `parlor new`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;

use crate::project;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to make. Its last part names the crate and the stack
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// A checkout of Parlor, or its git URL [default: the checkout that this program was built from]
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    parlor: Option<String>,
    /// Also hold these games of Parlor's, such as sudoku,four-in-a-row, or all
    #[arg(long, value_name = "GAMES", value_delimiter = ',')]
    with: Vec<String>,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    project::create(&args.folder, args.parlor.as_deref(), &args.with)?;
    println!(
        "Made {}. The rules are in rules/src/tic_tac_toe.rs. In that folder:

  cargo run                  plays the game at http://127.0.0.1:8080
  cargo test -p rules        checks its rules, and builds nothing else
  sam build && sam deploy    deploys it",
        args.folder.display()
    );
    Ok(ExitCode::SUCCESS)
}

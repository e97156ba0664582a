//! `cargo run -- template`, in a project.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use parlor_core::App;

use crate::project::{self, Refreshed};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The project's folder, which `cargo run` passes
    #[arg(long, value_name = "DIR", env = "CARGO_MANIFEST_DIR", default_value = ".")]
    project: PathBuf,
    /// Take the tables of games that the project no longer has out of the template. AWS keeps them
    #[arg(long)]
    drop_tables: bool,
}

pub(super) fn run(app: &App, args: &Args) -> Result<ExitCode> {
    let refresh =
        if args.drop_tables { project::refresh_dropping_tables } else { project::refresh };
    let Refreshed { changed, games, conflicts, dropped_tables } = refresh(app, &args.project)?;
    match changed.as_slice() {
        [] => println!("The template is up to date."),
        files => println!("Updated {}.", files.join(", ")),
    }
    if !dropped_tables.is_empty() {
        println!("Took {} out of the template.", dropped_tables.join(", "));
    }
    println!("The games that are on: {games}");
    ensure!(
        conflicts == 0,
        "you and Parlor changed the same lines of template.yaml. Settle each conflict marked \
         <<<<<<<, where `ours` is yours and `theirs` is Parlor's. There are {conflicts}"
    );
    Ok(ExitCode::SUCCESS)
}

//! `cargo run -- template`, in a project.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use parlor_functions::App;

use crate::project::{self, Refreshed};

#[derive(clap::Args)]
pub struct Args {
    /// The project's folder, which `cargo run` passes
    #[arg(long, value_name = "DIR", env = "CARGO_MANIFEST_DIR", default_value = ".")]
    project: PathBuf,
}

pub fn run(app: &App, args: &Args) -> Result<ExitCode> {
    let Refreshed { changed, games, conflicts } = project::refresh(app, &args.project)?;
    match changed.as_slice() {
        [] => println!("The template is up to date."),
        files => println!("Updated {}.", files.join(", ")),
    }
    println!("The games that are on: {games}");
    ensure!(
        conflicts == 0,
        "you and Parlor changed the same lines of template.yaml. Settle each conflict marked \
         <<<<<<<, where `ours` is yours and `theirs` is Parlor's. There are {conflicts}"
    );
    Ok(ExitCode::SUCCESS)
}

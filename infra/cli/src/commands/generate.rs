//! `cargo run -- generate`, in a checkout of Parlor.

use std::{
    fs,
    path::Path,
    process::{Command, ExitCode},
};

use anyhow::{Context, Result, ensure};
use parlor_core::App;

use crate::{generated, template::TEMPLATE};

pub(super) fn run(app: &App) -> Result<ExitCode> {
    ensure!(app.template() == TEMPLATE, "in a project, run `cargo run -- template`");
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    for (name, text) in generated::files()? {
        let path = checkout.join(name);
        // Writing the same text again would have Cargo build everything that embeds it.
        if fs::read_to_string(&path).ok().as_ref() != Some(&text) {
            fs::write(path, text).with_context(|| format!("cannot write {name}"))?;
            println!("Wrote {name}.");
        }
    }
    let npm =
        Command::new("npm").args(["run", "generate"]).current_dir(checkout.join("web")).status();
    let npm =
        npm.context("cannot run npm, which writes the client's types and the app's bundle")?;
    ensure!(npm.success(), "`npm run generate` failed. Has `npm ci` been run in web?");
    Ok(ExitCode::SUCCESS)
}

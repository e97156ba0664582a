//! `parlor types`.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use parlor_core::App;

use crate::typescript::declarations;

const HOW: &str = "To give a game schemas, derive JsonSchema for its Settings, Action and View, and add the method:

    use parlor_rules::play::{JsonSchema, Schemas, schemars};

    fn schemas() -> Option<Schemas> {
        Some(Schemas::of::<Self>())
    }";

#[derive(clap::Args)]
pub(super) struct Args {
    /// The IDs of the games. By default, all that have schemas
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    /// The file to write, such as web/games.d.ts. By default, standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) fn run(app: &App, args: &Args) -> Result<ExitCode> {
    let mut games: Vec<_> = app.game_schemas().map(|(game, schemas)| (game.id, schemas)).collect();
    let ids: Vec<_> = games.iter().map(|(id, _)| *id).collect();
    ensure!(!ids.is_empty(), "this app has no game on the Game trait");
    for id in &args.games {
        let is_known = ids.contains(&id.as_str());
        ensure!(is_known, "{id:?} is no game on the Game trait. Choose from: {}", ids.join(", "));
    }
    games.retain(|(id, _)| args.games.is_empty() || args.games.iter().any(|it| it == id));

    let (mut described, mut lacking) = (Vec::new(), Vec::new());
    for (id, schemas) in games {
        match schemas {
            Some(schemas) => described.push((id, schemas)),
            None => lacking.push(id),
        }
    }
    if !lacking.is_empty() {
        let problem = format!("no schemas, and so no types, for {}.\n{HOW}", lacking.join(", "));
        ensure!(args.games.is_empty() && !described.is_empty(), "there are {problem}");
        eprintln!("There are {problem}\n");
    }

    let module = declarations(&described);
    match &args.out {
        None => io::stdout().write_all(module.as_bytes())?,
        Some(file) => {
            let folder = file.parent().unwrap_or(file);
            let written = fs::create_dir_all(folder).and_then(|()| fs::write(file, module));
            written.with_context(|| format!("cannot write {}", file.display()))?;
            let ids: Vec<_> = described.iter().map(|(id, _)| *id).collect();
            println!("Wrote the types of {} to {}.", ids.join(", "), file.display());
        }
    }
    Ok(ExitCode::SUCCESS)
}

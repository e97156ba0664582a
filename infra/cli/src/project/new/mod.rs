//! Making a project from the files in `infra/cli/starter`.

mod manifest;
mod name;
mod source;

use std::{fs, io::ErrorKind, path::Path};

use anyhow::{Context, Result, bail};
use parlor_core::{App, area::Areas};
use parlor_functions::areas::{Kit, Memory, Squares, Sudoku};

use self::{name::name_of, source::Source};
use super::{
    games::{Games, PARLORS},
    sam_config, template,
};

const FIRST_GAME: &str = "tic-tac-toe";

/// Each file's path in a project, and its text. Cargo would not package a folder with a Cargo.toml.
const FILES: [(&str, &str); 12] = [
    (".gitignore", include_str!("../../../starter/gitignore")),
    ("Cargo.toml", include_str!("../../../starter/Cargo.toml.in")),
    ("README.md", include_str!("../../../starter/README.md.in")),
    ("lambda/Cargo.toml", include_str!("../../../starter/lambda/Cargo.toml.in")),
    ("lambda/src/main.rs", include_str!("../../../starter/lambda/src/main.rs")),
    ("rules/Cargo.toml", include_str!("../../../starter/rules/Cargo.toml.in")),
    ("rules/src/lib.rs", include_str!("../../../starter/rules/src/lib.rs")),
    ("rules/src/tic_tac_toe.rs", include_str!("../../../starter/rules/src/tic_tac_toe.rs")),
    (sam_config::FILE, include_str!("../../../starter/samconfig.toml.in")),
    ("src/lib.rs", include_str!("../../../starter/src/lib.rs")),
    ("src/main.rs", include_str!("../../../starter/src/main.rs")),
    ("web/tic-tac-toe.js", include_str!("../../../starter/web/tic-tac-toe.js")),
];

/// Makes a project in a new `folder`, with the games of Parlor's that are in `with`.
/// After a failure there is no such folder.
pub(crate) fn create(folder: &Path, parlor: Option<&str>, with: &[String]) -> Result<()> {
    let name = name_of(folder)?;
    let source = parlor.map_or_else(Source::of_this_build, Source::parse)?;
    let files = files(&name, &source, with)?;

    match fs::create_dir(folder) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} already exists. Choose another name", folder.display())
        }
        made => made.with_context(|| format!("cannot make the folder {}", folder.display()))?,
    }
    fill(folder, &files).inspect_err(|_| {
        if let Err(error) = fs::remove_dir_all(folder) {
            tracing::warn!(%error, "cannot remove {}", folder.display());
        }
    })
}

fn files(name: &str, source: &Source, with: &[String]) -> Result<Vec<(&'static str, String)>> {
    let with = chosen(with)?;
    let blanks = [
        ("{{name}}", name),
        ("{{stack}}", &name.replace('_', "-")),
        ("{{rust}}", env!("CARGO_PKG_RUST_VERSION")),
        ("{{features}}", &format!("{with:?}")),
        ("{{parlor}}", &source.dependencies()?),
    ];
    let filled = |text: &str| {
        blanks.iter().fold(text.to_owned(), |text, (blank, value)| text.replace(blank, value))
    };
    let mut files = Vec::from(FILES.map(|(path, text)| (path, filled(text))));
    let app = with_squares(&with);
    let text = template::generate(&app, &Games::of(&app, &[&with[..], &[FIRST_GAME]].concat()))?;
    files.extend([(template::FILE, text.clone()), (template::BASE_FILE, text)]);
    Ok(files)
}

fn chosen(words: &[String]) -> Result<Vec<&'static str>> {
    let words: Vec<_> = words.iter().map(|word| word.trim().to_lowercase()).collect();
    let is_known = |word: &str| PARLORS.contains(&word) || matches!(word, "all" | FIRST_GAME);
    if let Some(word) = words.iter().find(|word| !is_known(word)) {
        bail!("{word:?} is no game. Choose from: {}, or all", PARLORS.join(", "));
    }
    Ok(PARLORS.into_iter().filter(|id| words.iter().any(|it| it == id || it == "all")).collect())
}

/// An app with the areas that these features will give the project. A list of areas is a type, so
/// each of the three steps adds a game to it or does not.
fn with_squares(with: &[&str]) -> App {
    if with.contains(&"squares") { with_sudoku::<Squares>(with) } else { with_sudoku::<()>(with) }
}

fn with_sudoku<A: Areas>(with: &[&str]) -> App {
    if with.contains(&"sudoku") { with_memory::<(A, Sudoku)>(with) } else { with_memory::<A>(with) }
}

fn with_memory<A: Areas>(with: &[&str]) -> App {
    match with.contains(&"memory") {
        true => App::new::<Kit<(), (A, Memory)>>(""),
        false => App::new::<Kit<(), A>>(""),
    }
}

fn fill(folder: &Path, files: &[(&str, String)]) -> Result<()> {
    for (path, text) in files {
        let path = folder.join(path);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    manifest::inherit(folder)
}

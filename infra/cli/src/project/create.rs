//! Making a project from the files in `infra/local/starter`.

use std::{fs, io::ErrorKind, path::Path};

use anyhow::{Context, Result, bail};

use super::{games::Games, manifest, name::name_of, sam_config, source::Source, template};

const FIRST_GAME: &str = "tic-tac-toe";

/// Each file's path in a project, and its text. Cargo would not package a folder with a Cargo.toml.
const FILES: [(&str, &str); 10] = [
    (".gitignore", include_str!("../../starter/gitignore")),
    ("Cargo.toml", include_str!("../../starter/Cargo.toml.in")),
    ("README.md", include_str!("../../starter/README.md.in")),
    ("lambda/Cargo.toml", include_str!("../../starter/lambda/Cargo.toml.in")),
    ("lambda/src/main.rs", include_str!("../../starter/lambda/src/main.rs")),
    (sam_config::FILE, include_str!("../../starter/samconfig.toml.in")),
    ("src/lib.rs", include_str!("../../starter/src/lib.rs")),
    ("src/main.rs", include_str!("../../starter/src/main.rs")),
    ("src/tic_tac_toe.rs", include_str!("../../starter/src/tic_tac_toe.rs")),
    ("web/tic-tac-toe.js", include_str!("../../starter/web/tic-tac-toe.js")),
];

/// Makes a project in a new `folder`, with the games of Parlor's that are in `with` switched on.
/// After a failure there is no such folder.
pub fn create(folder: &Path, parlor: Option<&str>, with: &[String]) -> Result<()> {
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
    let games = Games::parlors_and(FIRST_GAME);
    let with: Vec<_> = with.iter().map(|id| id.trim().to_lowercase()).collect();
    let on = match with.as_slice() {
        [word] if word == "all" => word.clone(),
        ids => games.parameter([FIRST_GAME].into_iter().chain(ids.iter().map(String::as_str)))?,
    };
    let blanks = [
        ("{{name}}", name),
        ("{{stack}}", &name.replace('_', "-")),
        ("{{rust}}", env!("CARGO_PKG_RUST_VERSION")),
        ("{{games}}", &on),
        ("{{parlor}}", &source.dependencies()?),
    ];
    let filled = |text: &str| {
        blanks.iter().fold(text.to_owned(), |text, (blank, value)| text.replace(blank, value))
    };
    let mut files = Vec::from(FILES.map(|(path, text)| (path, filled(text))));
    let base = template::generate(&games)?;
    files.push((template::FILE, template::with_default(&base, &template::default_line(&on))?));
    files.push((template::BASE_FILE, base));
    Ok(files)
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

//! What a project may be called.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::manifest::{LOCK, packages_in};

const LONGEST: usize = 40;
/// Cargo's own folders beside a binary, the Lambda binary, the crate of the rules, and the one name
/// that a bus cannot have.
const RESERVED: [&str; 7] =
    ["build", "deps", "examples", "incremental", "bootstrap", "rules", "default"];

/// The last part of `folder`, which also names the crate, its binary, the stack and its bus.
pub(super) fn name_of(folder: &Path) -> Result<String> {
    let name = folder.file_name().map(|name| name.to_string_lossy());
    let name = name.with_context(|| format!("{} does not end in a name", folder.display()))?;
    ensure!(
        name.len() <= LONGEST
            && name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '-' | '_')),
        "a project cannot be called {name:?}. Use a letter and then letters, digits, - and _, \
         up to {LONGEST} in all"
    );
    let lower = name.to_lowercase();
    ensure!(
        !RESERVED.contains(&&*lower),
        "a project cannot be called {name:?}, which Cargo, AWS or the project itself reserves"
    );
    ensure!(
        !packages_in(LOCK)?.contains(&lower),
        "a project cannot be called {name:?}, since it depends on a crate of that name"
    );
    Ok(name.into_owned())
}

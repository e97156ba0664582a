//! A program written against a release must keep working. Each listing in `tests/released` says what
//! one release offered, and is never changed.
//!
//! To list a new release: `PARLOR_RELEASE=0.3.0 cargo test --workspace list_a_release -- --ignored`.

use std::{
    fs,
    path::{Path, PathBuf},
};

mod compatibility;
mod events;
mod listing;
mod project;
mod sources;
mod surface;
mod tests;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

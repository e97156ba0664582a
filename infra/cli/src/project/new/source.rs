//! Where a project gets Parlor from.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::Value;

/// The crates that a project names, each with its folder in a checkout.
const CRATES: [(&str, &str); 4] = [
    ("parlor", ""),
    ("parlor-functions", "functions"),
    ("parlor-platform", "shared/platform"),
    ("parlor-rules", "shared/rules"),
];

#[derive(Debug, PartialEq)]
pub(super) enum Source {
    Checkout(PathBuf),
    Git(String),
}

impl Source {
    pub(super) fn parse(text: &str) -> Result<Self> {
        if text.contains("://") {
            return Ok(Self::Git(text.to_owned()));
        }
        match text.split_once(':') {
            // Git's short form, which Cargo does not read.
            Some((host, path)) if host.contains('@') && !host.contains('/') => {
                Ok(Self::Git(format!("ssh://{host}/{}", path.trim_start_matches('/'))))
            }
            _ => Self::checkout(Path::new(text)),
        }
    }

    /// The checkout that this program was built from. One in Cargo's cache may be deleted any day.
    pub(super) fn of_this_build() -> Result<Self> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        let checkout = Self::checkout(folder).ok().filter(|_| !folder.join(".cargo-ok").exists());
        checkout.context("say where Parlor is, with --parlor and a checkout's path or a git URL")
    }

    fn checkout(folder: &Path) -> Result<Self> {
        let shown = folder.display();
        let folder = (folder.canonicalize())
            .with_context(|| format!("--parlor takes a git URL or a folder, and not {shown}"))?;
        for (_, within) in CRATES {
            let manifest = Path::new(within).join("Cargo.toml");
            ensure!(
                folder.join(&manifest).is_file(),
                "{shown} is not a checkout of Parlor: it has no {}",
                manifest.display()
            );
        }
        Ok(Self::Checkout(folder))
    }

    /// The lines of `[workspace.dependencies]`.
    pub(super) fn dependencies(&self) -> Result<String> {
        let line = |&(name, within): &(&str, &str)| {
            let (key, place) = match self {
                Self::Git(url) => ("git", url.clone()),
                Self::Checkout(folder) => {
                    let folder: PathBuf = folder.join(within).components().collect();
                    ("path", folder.to_str().context("Parlor's path is not UTF-8")?.to_owned())
                }
            };
            Ok(format!("{name} = {{ {key} = {}, default-features = false }}", Value::from(place)))
        };
        Ok(CRATES.iter().map(line).collect::<Result<Vec<_>>>()?.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_git_address_in_either_form_becomes_a_url_for_every_crate() {
        for (given, url) in [
            ("https://example.com/parlor.git", "https://example.com/parlor.git"),
            ("git@example.com:ann/parlor.git", "ssh://git@example.com/ann/parlor.git"),
        ] {
            let lines = Source::parse(given).unwrap().dependencies().unwrap();
            assert_eq!(lines.matches(&format!(" = {{ git = \"{url}\", ")).count(), CRATES.len());
        }
    }
}

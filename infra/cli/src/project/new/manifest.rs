//! What a project takes from Parlor's own Cargo files: the versions, and the build profiles.

use std::{collections::HashSet, env, fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Item};

pub(super) const LOCK: &str = include_str!("../../../../../Cargo.lock");
const MANIFEST: &str = include_str!("../../../../../Cargo.toml");

/// Optimising the database adds half a minute to the first build, which only Parlor's tests repay.
const UNOPTIMISED: [&str; 2] = ["dynoxide-rs", "libsqlite3-sys"];

/// Gives the project in `folder` the versions that Parlor is tested with, and Parlor's profiles.
pub(super) fn inherit(folder: &Path) -> Result<()> {
    let (lock, manifest) = (folder.join("Cargo.lock"), folder.join("Cargo.toml"));
    fs::write(&lock, LOCK)?;
    resolve(folder)?;
    let profiles = profiles(&packages_in(&fs::read_to_string(lock)?)?)?;
    let own = fs::read_to_string(&manifest)?;
    Ok(fs::write(manifest, format!("{own}\n# The rest is from Parlor's Cargo.toml.\n{profiles}"))?)
}

pub(super) fn packages_in(lock: &str) -> Result<HashSet<String>> {
    let lock: DocumentMut = lock.parse()?;
    let packages = lock.get("package").and_then(Item::as_array_of_tables);
    let packages = packages.context("Cargo.lock lists no packages")?.iter();
    Ok(packages.filter_map(|package| Some(package.get("name")?.as_str()?.to_owned())).collect())
}

/// Has Cargo find Parlor, and add the project to the lock file. Other versions stay as they are.
fn resolve(folder: &Path) -> Result<()> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    let output = cargo.args(["update", "--workspace", "--quiet"]).current_dir(folder).output();
    let output = output.context("cannot run cargo, which a project needs")?;
    ensure!(
        output.status.success(),
        "Cargo cannot get Parlor and its dependencies. Check --parlor.\n{}",
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(())
}

/// Leaves out the settings of crates that the project does not use, which Cargo would warn of.
fn profiles(packages: &HashSet<String>) -> Result<String> {
    let mut manifest: DocumentMut = MANIFEST.parse()?;
    manifest.retain(|key, _| key == "profile");
    let is_used = |name: &str| name == "*" || packages.contains(name);
    for profile in ["dev", "release"] {
        let settings = manifest["profile"][profile]["package"].as_table_mut();
        let settings = settings.context("a profile sets no packages")?;
        // A project's rules are optimised as Parlor's own games are, since its bot and its check search.
        settings["rules"] = settings["parlor-games"].clone();
        settings.retain(|name, _| is_used(name));
    }
    for name in UNOPTIMISED {
        manifest["profile"]["dev"]["package"][name] = Item::None;
    }
    Ok(manifest.to_string())
}

//! What a project takes from Parlor's own Cargo files: the versions, and the build profiles.

use std::{collections::HashSet, env, fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Item, Table, value};

pub(super) const LOCK: &str = include_str!("../../../../../Cargo.lock");
const MANIFEST: &str = include_str!("../../../../../Cargo.toml");

/// Members of Parlor's workspace, which its `"*"` leaves out and a project's would not. They are
/// large, and optimising them would add minutes to the first build.
const UNOPTIMISED: [&str; 2] = ["parlor", "parlor-functions"];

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

/// Leaves out the settings of crates that only Parlor's tests use, which Cargo would warn of.
fn profiles(packages: &HashSet<String>) -> Result<String> {
    let mut manifest: DocumentMut = MANIFEST.parse()?;
    manifest.retain(|key, _| key == "profile");
    let is_used = |spec: &str| {
        spec == "*" || packages.contains(spec.split_once('@').map_or(spec, |(name, _)| name))
    };
    for profile in ["dev", "release"] {
        let settings = manifest["profile"][profile]["package"].as_table_mut();
        settings.context("a profile sets no packages")?.retain(|spec, _| is_used(spec));
    }
    for name in UNOPTIMISED {
        let mut settings = Table::from_iter([("opt-level", value(0))]);
        settings.set_dotted(true);
        let dev = &mut manifest["profile"]["dev"]["package"];
        dev[name].or_insert(Item::Table(settings));
    }
    Ok(manifest.to_string())
}

//! A project's template, which is made from Parlor's. It is changed as text, to keep its comments.

use std::ops::Range;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use super::games::Games;
use crate::template::{SHARED_BINARY, TEMPLATE};

pub(super) const FILE: &str = "template.yaml";
/// The template without the developer's edits, which tells them apart from Parlor's changes.
pub(super) const BASE_FILE: &str = ".parlor-template.yaml";

const HEADER: &str = "\
# This began as Parlor's template, and is yours to edit. After an upgrade of Parlor or a change of
# games, `cargo run -- template` merges in what is new. Keep the next line, which tells it when.
";
const STAMP: &str = "# parlor-stamp: ";

/// The template of a project with these games, of which only its own are on.
pub(super) fn generate(games: &Games) -> Result<String> {
    let (any, listed) = (games.all.join("|"), games.all.join(", "));
    let mut text = with_one_binary(TEMPLATE);
    for (key, value) in [
        ("AllowedPattern", format!("^(all|none|({any})(, ?({any}))*)$")),
        ("ConstraintDescription", format!("must be all, none, or some of {listed}")),
    ] {
        text.replace_range(games_line(&text, key)?, &format!("    {key}: {value}"));
    }
    let text = with_default(&text, &default_line(&games.parameter(games.own.iter().copied())?))?;
    Ok(format!("{HEADER}{STAMP}{}\n{text}", hex::encode(&Sha256::digest(&text)[..8])))
}

/// What identifies the generated template that this one was last brought up to.
pub(super) fn stamp(template: &str) -> Option<&str> {
    template.lines().find_map(|line| line.strip_prefix(STAMP)).map(str::trim)
}

/// The default of the `Games` parameter, and the line that gives it.
pub(super) fn default_of(template: &str) -> Result<(String, &str)> {
    let line = &template[games_line(template, "Default")?];
    let entry: yaml_serde::Value = yaml_serde::from_str(line).unwrap_or_default();
    let value = entry["Default"].as_str().context("the default of Games must be one line of text");
    Ok((value?.to_owned(), line))
}

pub(super) fn default_line(games: &str) -> String {
    format!("    Default: \"{games}\"")
}

pub(super) fn with_default(template: &str, line: &str) -> Result<String> {
    let mut text = template.to_owned();
    text.replace_range(games_line(template, "Default")?, line);
    Ok(text)
}

/// Where the `Games` parameter gives `key`.
fn games_line(template: &str, key: &str) -> Result<Range<usize>> {
    let find = || {
        let parameter = template.find("\n  Games:")?;
        let start = parameter + template[parameter..].find(&format!("\n    {key}:"))? + 1;
        let mut between = template[parameter..start].lines().skip(2);
        let is_another = |line: &str| {
            line.strip_prefix("  ").is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
        };
        let end = start + template[start..].find('\n')?;
        (!between.any(is_another)).then_some(start..end)
    };
    find()
        .with_context(|| format!("{FILE} must have a parameter Games, with its {key} on one line"))
}

/// Builds every function from the one binary in `lambda/`. Its own binary's name becomes its `Handler`.
fn with_one_binary(template: &str) -> String {
    let (mut text, mut handler) = (String::new(), None);
    for line in template.lines() {
        let binary = line.split_once("{Binary: ").and_then(|(before, rest)| {
            rest.split_once('}').map(|(binary, after)| (before, binary, after))
        });
        text += &match (line, binary) {
            (_, Some((before, binary, after))) => {
                handler = Some(binary);
                format!("{before}{{Binary: {SHARED_BINARY}}}{after}\n")
            }
            ("    Properties:", _) if let Some(handler) = handler.take() => {
                format!("{line}\n      Handler: {handler}\n")
            }
            ("    Handler: bootstrap", _) => continue,
            ("    CodeUri: functions", _) => "    CodeUri: lambda\n".to_owned(),
            _ => format!("{line}\n"),
        };
    }
    text
}

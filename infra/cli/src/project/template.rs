//! A project's template: Parlor's, with the generated entries of the project's own areas and games.

use std::ops::Range;

use anyhow::{Context, Result};
use parlor_core::{App, deployment::Packaging};
use sha2::{Digest, Sha256};

use super::games::Games;
use crate::template::TEMPLATE;

pub(super) const FILE: &str = "template.yaml";
/// The template without the developer's edits, which tells them apart from Parlor's changes.
pub(super) const BASE_FILE: &str = ".parlor-template.yaml";

const HEADER: &str = "\
# This began as Parlor's template, and is yours to edit. After an upgrade of Parlor or a change of
# games, `cargo run -- template` merges in what is new. Keep the next line, which tells it when.
";
const STAMP: &str = "# parlor-stamp: ";

/// The template of a project with the areas of `app`, and these games.
pub(super) fn generate(app: &App, games: &Games) -> Result<String> {
    let text = app.write_template(TEMPLATE, &games.0, Packaging::OneBinary)?;
    Ok(format!("{HEADER}{STAMP}{}\n{text}", hex::encode(&Sha256::digest(&text)[..8])))
}

/// The games that a generated template was made for.
pub(super) fn games_in(template: &str) -> Result<Vec<&str>> {
    let line = &template[games_line(template, "ConstraintDescription")?];
    Ok(line.split_once("some of ").map_or(Vec::new(), |(_, ids)| ids.split(", ").collect()))
}

/// The logical ids of its tables. It need not be valid YAML, since a merge may have left conflicts.
pub(super) fn tables_in(template: &str) -> Vec<&str> {
    let lines: Vec<_> = template.lines().collect();
    let tables = lines.windows(2).filter(|pair| pair[1].trim() == "Type: AWS::DynamoDB::Table");
    tables.filter_map(|pair| pair[0].trim().split(':').next()).collect()
}

/// Whether one of its functions has the handler `name`.
pub(super) fn runs(template: &str, name: &str) -> bool {
    let is_word = |it: char| it.is_alphanumeric() || "-_".contains(it);
    let mut handlers = template.split("Handler:").skip(1);
    handlers.any(|rest| rest.split(|it| !is_word(it)).find(|word| !word.is_empty()) == Some(name))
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

//! The processor that a project has chosen. Like its games, it is carried over apart from the text,
//! so that the choice outlives a change in how the template spells it.

use anyhow::Result;

use super::sam_config;

const X86: &str = "x86_64";

/// The line under `Globals` that names the processor.
fn line(template: &str) -> Option<&str> {
    template.lines().find(|line| line.starts_with("    Architectures:"))
}

/// Whether x86_64 is that line's last word, or is passed for a parameter that the template has.
pub(super) fn is_x86(template: &str, config: Option<&str>) -> Result<bool> {
    let value = line(template).and_then(|line| line.split('#').next()).unwrap_or_default();
    if value.trim_end_matches([']', ' ', '"', '\'']).ends_with(X86) {
        return Ok(true);
    }
    match config.filter(|_| template.contains("!Ref Architecture,")) {
        Some(config) => Ok(sam_config::passed(config, "Architecture")?.iter().any(|it| it == X86)),
        None => Ok(false),
    }
}

/// `template`, with the processor's line as `other` has it.
pub(super) fn as_in(template: &str, other: &str) -> String {
    line(other).map_or_else(|| template.to_owned(), |new| with_line(template, new))
}

pub(super) fn with_x86(template: &str) -> String {
    with_line(template, &format!("    Architectures: [{X86}]"))
}

fn with_line(template: &str, new: &str) -> String {
    match line(template) {
        Some(old) => template.replacen(&format!("\n{old}\n"), &format!("\n{new}\n"), 1),
        None => template.to_owned(),
    }
}

/// Whether Parlor has changed the line between two templates that it generated.
pub(super) fn differs(base: &str, fresh: &str) -> bool {
    line(base) != line(fresh)
}

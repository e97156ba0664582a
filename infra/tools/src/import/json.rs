//! JSON: one record after another, or a list or an object of them somewhere in the file.

use anyhow::{Result, ensure};
use serde_json::{Deserializer, value::RawValue};

use super::{
    cells::Cells,
    fault::{Problem, printable, shortened},
    fields::{Format, PARTNERS, Reading, UID},
    firebase,
    row::{Found, Row, Take, members_of},
};

/// Hands each thing in the text to `take`. A broken line does not hide the faults of the next.
pub(super) fn read(text: &str, reading: &Reading, take: Take) -> Result<()> {
    let path = match &reading.records {
        Some(path) => Some(path.as_str()),
        None => first_value(text).map_or(Ok(None), |first| path_in(first, reading))?,
    };
    let place = path.map_or("one after another".to_owned(), |path| format!("at `{path}`"));
    take(Found::Form(format!("JSON, with its records {place}")));
    let is_firebase = path == Some("users") || reading.format == Some(Format::FirebaseAuth);
    let mut walk = Walk { rest: text, line: 1, reading, is_firebase, take };
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let length = match (first_value(rest), path) {
            (Ok(value), Some(path)) => walk.enter(value, path.trim_start_matches('.')),
            (Ok(value), None) => walk.record(None, value),
            (Err(error), _) => walk.broken(rest, &error),
        };
        rest = rest[length..].trim_start();
    }
    Ok(())
}

fn first_value(text: &str) -> serde_json::Result<&str> {
    serde::Deserialize::deserialize(&mut Deserializer::from_str(text)).map(RawValue::get)
}

/// The values in an object, with their keys, or in a list.
fn values_in(json: &str) -> Vec<(Option<String>, &str)> {
    let members = members_of(json).into_iter().flatten().map(|(key, it)| (Some(key), it));
    let items = serde_json::from_str::<Vec<_>>(json).into_iter().flatten().map(|it| (None, it));
    members.chain(items).map(|(key, value): (_, &RawValue)| (key, value.get())).collect()
}

/// Where the records are in a file's first value, unless it is one. Only a list needs no flag.
fn path_in(json: &str, reading: &Reading) -> Result<Option<&'static str>> {
    let mut values = members_of(json).unwrap_or_default();
    let has_users = values.iter().any(|(key, it)| key == "users" && it.get().starts_with('['));
    values.retain(|(key, _)| reading.knows(key));
    let cells = Cells::of(Row::of(1, None, values), reading);
    let has_id = cells.of_field(UID).chain(cells.of_field(PARTNERS[0])).count() > 0;
    if json.starts_with('[') || has_users && !has_id {
        return Ok(Some(if has_users { "users" } else { "." }));
    }
    let mut paths = holders(&[], json, reading);
    paths.retain(|path| !has_id || path == "users" && !reading.ignores(path));
    let flags = printable(&paths[..paths.len().min(5)].join("' or --records '"));
    let other = if has_id { "--ignore users" } else { "--map 'NAME=uid'" };
    ensure!(paths.is_empty(), "line 1 holds records. Pass --records '{flags}', or else {other}");
    Ok(None)
}

/// The paths of the outermost lists and objects whose first values are mostly records.
fn holders(path: &[&str], json: &str, reading: &Reading) -> Vec<String> {
    let values: Vec<_> = values_in(json).into_iter().take(50).collect();
    let is_record = |(key, json): &&(Option<String>, &str)| {
        let row = Row::of(0, None, members_of(json).unwrap_or_default());
        !key.as_ref().is_some_and(|it| reading.knows(it)) && Cells::of(row, reading).is_record()
    };
    if values.iter().filter(is_record).count() * 2 > values.len() {
        return vec![if path.is_empty() { ".".to_owned() } else { path.join(".") }];
    }
    let inner = values.iter().filter_map(|(key, json)| Some((key.as_deref()?, json)));
    let inner = inner.filter(|_| path.len() < 5);
    inner.flat_map(|(key, json)| holders(&[path, &[key]].concat(), json, reading)).collect()
}

/// Each step takes a part of the text, and gives its length.
struct Walk<'a> {
    /// The text from `line` on.
    rest: &'a str,
    line: usize,
    reading: &'a Reading,
    is_firebase: bool,
    take: Take<'a>,
}

impl Walk<'_> {
    fn line_of(&mut self, part: &str) -> usize {
        let (before, rest) = self.rest.split_at(part.as_ptr().addr() - self.rest.as_ptr().addr());
        self.rest = rest;
        self.line += before.matches('\n').count();
        self.line
    }

    fn enter(&mut self, json: &str, path: &str) -> usize {
        let found = if path.is_empty() { holders(&[], json, self.reading) } else { Vec::new() };
        if let Some(inner) = found.first().filter(|it| *it != ".") {
            let problem = Problem::fixed_by("holds records", format!("Add .{inner} to --records"));
            let line = self.line_of(json);
            (self.take)(Found::Fault(problem.at(line)));
        }
        for (key, value) in values_in(json) {
            let name = key.clone().unwrap_or("[]".to_owned());
            if path.is_empty() {
                self.record(key, value);
            } else if let Some(rest) = format!("{path}.").strip_prefix(&format!("{name}.")) {
                self.enter(value, rest.trim_end_matches('.'));
            } else {
                (self.take)(Found::Outside(shortened(&name)));
            }
        }
        json.len()
    }

    fn record(&mut self, key: Option<String>, json: &str) -> usize {
        let line = self.line_of(json);
        (self.take)(match members_of(json).map(|values| Row::of(line, key, values)) {
            Some(row) if self.is_firebase => Found::Row(firebase::completed(row)),
            Some(row) => Found::Row(row),
            None => Found::Fault(Problem::from("is not a JSON object").at(line)),
        });
        json.len()
    }

    /// Goes on with the next line if the fault is in the first, and otherwise ends the file.
    fn broken(&mut self, text: &str, error: &serde_json::Error) -> usize {
        // What is missing from a line is noticed at the start of the next.
        let lines_on = error.line().saturating_sub(1 + usize::from(error.column() <= 1));
        let line = self.line_of(text) + lines_on;
        let mut problem = format!("is not valid JSON: {error}");
        problem.truncate(problem.rfind(" at line").unwrap_or(problem.len()));
        (self.take)(Found::Fault(Problem::from(problem).at(line)));
        text.find("\n{").filter(|_| lines_on == 0).unwrap_or(text.len())
    }
}

/// Valid JSON without its indentation, which would count towards a document's size.
pub(super) fn compact(json: &str) -> String {
    let (mut is_in_string, mut is_escaped) = (false, false);
    let matters = |&c: &char| {
        is_in_string ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_in_string || !c.is_ascii_whitespace()
    };
    json.chars().filter(matters).collect()
}

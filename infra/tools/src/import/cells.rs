//! Finding the fields in a row, however they are nested, and keeping track of what is left.

use std::collections::BTreeSet;

use super::{
    fault::{Fault, Problem, shortened},
    fields::{self, BAN_END, BAN_START, BANNED, Field, Meaning, NAME, Reading, SELF_WRITTEN, UID},
    row::{Row, Value},
};

const DEEPEST: usize = 5;

/// A value in which no field was found.
pub struct Cell {
    /// Such as `profile.displayName`.
    pub path: String,
    pub value: Value,
    pub meaning: Option<Meaning>,
}

type Parse<'a, T> = &'a dyn Fn(&Cell) -> Result<T, Problem>;

/// The cells of a row, and the faults of those that have been read.
pub struct Cells<'a> {
    pub reading: &'a Reading,
    line: usize,
    cells: Vec<Cell>,
    /// The paths of the cells that have been read.
    read: Vec<String>,
    pub documents: Vec<(String, Value)>,
    pub faults: Vec<Fault>,
}

impl<'a> Cells<'a> {
    pub fn of(Row { line, key, values }: Row, reading: &'a Reading) -> Self {
        let (cells, read, documents, faults) = Default::default();
        let mut found = Self { reading, line, cells, read, documents, faults };
        values.into_iter().for_each(|(name, value)| found.add(name, value, 0));
        // What users write about themselves bans or frees nobody, and fills none of the app's gaps.
        let own = |cell: &Cell| cell.meaning.filter(|it| it.vagueness < SELF_WRITTEN);
        let placed = found.cells.iter().filter_map(own).map(|it| it.field).filter(|&it| it != NAME);
        let closed: Vec<_> = placed.chain([BANNED, BAN_START, BAN_END]).collect();
        for cell in &mut found.cells {
            cell.meaning = own(cell).or(cell.meaning.filter(|it| !closed.contains(&it.field)));
        }
        if let Some(key) = key.filter(|_| !reading.ignores("key")) {
            // It must agree with a `uid` or a `userId`, and outranks an `id`.
            let own = found.of_field(UID).filter_map(Cell::vagueness).min();
            let vagueness = own.unwrap_or(1).clamp(1, 4);
            let meaning = Some(Meaning { field: UID, vagueness, unit: None });
            found.cells.push(Cell { path: "key".to_owned(), value: Value::Cell(key), meaning });
        }
        found
    }

    fn add(&mut self, path: String, value: Value, depth: usize) {
        let meaning = self.reading.meaning(&path);
        let field = meaning.map(|it| it.field);
        let is_documents = field == Some(fields::DOCUMENTS);
        // A `wallet` is a group or an amount.
        let is_object = value.content().starts_with('{');
        let is_group =
            is_documents || self.reading.is_group(&path) && (is_object || field.is_none());
        let may_hold_fields = is_object && depth < DEEPEST && field != Some(NAME);
        if self.reading.ignores(&path) {
            self.cells.push(Cell { path, value, meaning: None });
        } else if let Some(name) = fields::document_in(&path) {
            let is_given = depth > 0 || !value.is_null();
            self.documents.extend(is_given.then(|| (name.to_owned(), value)));
        } else if let Some(members) = may_hold_fields.then(|| value.members()).flatten() {
            let before = self.cells.len();
            let parent = if is_documents { "documents" } else { &path };
            for (name, value) in members {
                self.add(format!("{parent}.{name}"), value, depth + 1);
            }
            // A field that is an object, with nothing known in it, stays to be refused.
            let is_lost = self.cells[before..].iter().all(|it| it.meaning.is_none());
            if is_lost && field.is_some() && !is_group {
                self.cells.splice(before.., [Cell { path, value, meaning }]);
            }
        } else if is_group && is_object {
            self.fault(&path, "is not whole JSON. If a dashboard has cut it, export with COPY");
        } else if is_group && !value.is_blank() && value.raw() != "null" {
            let fix = format!("Leave it out with --ignore '{path}'");
            self.fault(&path, Problem::fixed_by("must be a JSON object", fix));
        } else {
            self.cells.push(Cell { path, value, meaning });
        }
    }

    /// The places for `field`, also the empty ones.
    pub fn of_field(&self, field: Field) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(move |cell| cell.meaning.is_some_and(|it| it.field == field))
    }

    /// Whether the row has a value for `field`, sound or not.
    pub fn has(&self, field: Field) -> bool {
        self.of_field(field).any(|cell| !cell.value.is_blank())
    }

    /// Whether the row has a document, or a field that is neither a list nor an object.
    pub fn is_record(&self) -> bool {
        let is_plain = |cell: &Cell| cell.meaning.is_some() && !cell.is_nested();
        !self.documents.is_empty() || self.cells.iter().any(is_plain)
    }

    pub fn fault(&mut self, path: &str, problem: impl Into<Problem>) {
        self.faults.push(Fault { field: Some(shortened(path)), ..problem.into().at(self.line) });
    }

    /// Notes a fault under the file's name for `field`, or Parlor's if it has none.
    pub fn fault_of(&mut self, field: Field, problem: impl Into<Problem>) {
        let cell = self.of_field(field).min_by_key(|cell| cell.vagueness());
        self.fault(&cell.map_or(field.name().to_owned(), |it| it.path.clone()), problem);
    }

    /// Reads a field from its least vague name, and a ban from all. Two such names must agree.
    pub fn read<T: PartialEq>(&mut self, field: Field, parse: Parse<T>) -> Option<T> {
        // A row number in `id` must not stand in for a missing `uid`.
        let counted = self.of_field(field).filter(|it| field == UID || !it.value.is_blank());
        let least = counted.filter_map(Cell::vagueness).min();
        let chosen = self.of_field(field).filter(|it| it.vagueness() == least || field == BANNED);
        let parsed = |cell: &Cell| (cell.path.clone(), cell.is_nested(), parse(cell));
        let chosen: Vec<_> = chosen.filter(|it| !it.value.is_blank()).map(parsed).collect();
        let mut first: Option<(T, String)> = None;
        for (path, is_nested, value) in chosen {
            self.read.push(path.clone());
            match (value, &first) {
                (Err(problem), _) if is_nested => {
                    let fix = format!("Pass --map '{path}.PART={}' or --ignore", field.name());
                    self.fault(&path, Problem::fixed_by(problem.text, fix));
                }
                (Err(problem), _) => self.fault(&path, problem),
                (Ok(value), None) => first = Some((value, path)),
                (Ok(value), Some((earlier, _))) if value == *earlier => {}
                (Ok(_), Some((_, other))) => {
                    let text = format!("disagrees with `{other}`");
                    self.fault(&path, Problem::fixed_by(text, "Leave one out with --ignore"));
                }
            }
        }
        first.map(|(value, _)| value)
    }

    /// Like [`Cells::read`], for a field that a record needs.
    pub fn require<T: PartialEq>(&mut self, field: Field, parse: Parse<T>) -> Option<T> {
        let before = self.read.len();
        let value = self.read(field, parse);
        if self.read.len() == before {
            self.fault_of(field, "is missing");
        }
        value
    }

    /// Refuses an unknown field that looks like `field`, which the row lacks, and says so.
    pub fn refuse_lookalike(&mut self, field: Field, what: &str) -> bool {
        let says_something = |cell: &&Cell| match cell.value.raw() {
            "true" | "t" => field == BANNED,
            raw => !cell.value.is_blank() && !matches!(raw, "false" | "f" | "0"),
        };
        let unknown = self.cells.iter().filter(|it| it.meaning.is_none()).filter(says_something);
        let mut alike = unknown.filter(|it| fields::resembles(&it.path) == Some(field));
        let Some(cell) = alike.find(|it| !self.reading.ignores(&it.path)) else { return false };
        let ours = if field == BANNED && cell.yes_or_no().is_err() { BAN_END } else { field };
        let path = cell.path.clone();
        let fix = format!("Pass --map '{path}={}' if it is, or --ignore '{path}'", ours.name());
        self.fault(&path, Problem::fixed_by(format!("looks like {what}"), fix));
        true
    }

    /// The names of what was not read. An unknown object has one name, whatever it holds.
    pub fn ignored(&self) -> BTreeSet<String> {
        let name = |cell: &Cell| {
            let parts: Vec<_> = cell.path.split('.').collect();
            let shown = 1 + usize::from(self.reading.knows(parts[0]));
            shortened(&parts[..parts.len().min(shown)].join("."))
        };
        let unread = self.cells.iter().filter(|cell| !self.read.contains(&cell.path));
        unread.filter(|cell| !cell.value.is_blank()).map(name).collect()
    }
}

impl Cell {
    fn vagueness(&self) -> Option<usize> {
        self.meaning.map(|it| it.vagueness)
    }

    fn is_nested(&self) -> bool {
        self.value.raw().starts_with(['{', '['])
    }

    pub fn yes_or_no(&self) -> Result<bool, Problem> {
        match self.value.raw().trim_matches('"').to_lowercase().as_str() {
            "true" | "t" | "yes" | "1" => Ok(true),
            "false" | "f" | "no" | "0" => Ok(false),
            _ => Err(self.value.must_be("true or false")),
        }
    }
}

//! Checking a whole file before anything is written.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    hash::BuildHasher,
    path::Path,
};

use anyhow::Result;
use parlor_rules::PlayerId;

use super::{
    batches::Batches,
    cells::Cells,
    fault::{Fault, Problem, counted, printable},
    fields::{COUPLE_ID, Field, PARTNERS, Reading, UID},
    record::{Record, Totals},
    row::{Found, Row},
    source,
};

/// How often a fault is shown that one flag settles for every line.
const SHOWN_PER_FIX: usize = 5;
const MOST_IGNORED_NAMES: usize = 100;

/// A file, as far as it has been read.
#[derive(Default)]
pub struct Checked {
    pub faults: usize,
    pub totals: Totals,
    pub players: Batches,
    pub couples: Batches,
    /// How many records have each field that is ignored.
    ignored: BTreeMap<String, usize>,
    /// What a JSON file has beside its records.
    outside: BTreeSet<String>,
    /// Records that are the same as an earlier one.
    repeats: usize,
    /// The line and the hash of each record, by the field that holds its id, and that id.
    seen: HashMap<(Field, String), (usize, u64)>,
    /// The line of each player's couple.
    coupled: HashMap<PlayerId, usize>,
    /// How many faults each fix would settle.
    fixes: HashMap<String, usize>,
    /// The latest record's line, and its number on that line. A whole list may be on one.
    place: (usize, usize),
}

impl Checked {
    /// Reads a file, and prints how, and each fault as it is found.
    pub fn read(path: &Path, reading: &Reading) -> Result<Self> {
        let mut checked = Self::default();
        source::read(path, reading, &mut |found| {
            if let Found::Row(Row { line, .. }) | Found::Fault(Fault { line, .. }) = found {
                let before = if line == checked.place.0 { checked.place.1 } else { 0 };
                checked.place = (line, before + 1);
            }
            match found {
                Found::Form(form) => eprintln!("Reading {}.", printable(&form)),
                Found::Row(row) => checked.take(row, reading),
                Found::Outside(name) => drop(checked.outside.insert(name)),
                Found::Fault(fault) => checked.report(&fault),
            }
        })?;
        Ok(checked)
    }

    fn take(&mut self, row: Row, reading: &Reading) {
        let (line, mut totals) = (row.line, self.totals);
        let mut cells = Cells::of(row, reading);
        match Record::read(&mut cells, &mut totals) {
            Some(record) if self.is_repeat(line, &record, &mut cells) => self.repeats += 1,
            Some(record) => {
                self.totals = totals;
                let is_couple = record.partners.is_some();
                if is_couple { &mut self.couples } else { &mut self.players }.add(line, record);
            }
            None => {}
        }
        cells.faults.iter().for_each(|fault| self.report(fault));
        for name in cells.ignored() {
            let fits = self.ignored.len() < MOST_IGNORED_NAMES || self.ignored.contains_key(&name);
            *self.ignored.entry(if fits { name } else { "…".to_owned() }).or_default() += 1;
        }
    }

    /// Whether a record with its id came before. One that contradicts an earlier one is a fault.
    fn is_repeat(&mut self, line: usize, record: &Record, cells: &mut Cells) -> bool {
        let field = if record.partners.is_some() { COUPLE_ID } else { UID };
        let hash = self.seen.hasher().hash_one(record);
        if let Some(&(earlier, its_hash)) = self.seen.get(&(field, record.id.clone())) {
            if hash != its_hash {
                cells.fault_of(field, format!("is also on line {earlier}, with other values"));
            }
            return true;
        }
        self.seen.insert((field, record.id.clone()), (line, hash));
        for (uid, field) in record.partners.iter().flatten().zip(PARTNERS) {
            if let Some(earlier) = self.coupled.insert(uid.clone(), line) {
                cells.fault_of(field, format!("is also in the couple on line {earlier}"));
            }
        }
        false
    }

    fn report(&mut self, Fault { line, field, problem: Problem { text, fix } }: &Fault) {
        self.faults += 1;
        let fix = fix.as_ref().map(|fix| format!(" {fix}.")).unwrap_or_default();
        let shown = self.fixes.entry(fix.clone()).or_default();
        *shown += 1;
        let nth = (self.place.1 > 1).then(|| format!(", record {}", self.place.1));
        let subject = field.as_ref().map_or("the record".to_owned(), |it| format!("`{it}`"));
        let fault = format!("line {line}{}: {subject} {text}.{fix}", nth.unwrap_or_default());
        if fix.is_empty() || *shown <= SHOWN_PER_FIX {
            eprintln!("{}", printable(&fault));
        }
    }

    /// A sentence for each thing that will not be imported as the file has it.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let outside = self.outside.iter().take(MOST_IGNORED_NAMES);
        let outside = outside.map(|name| format!("Ignoring `{name}`, outside the records."));
        let fields = self.ignored.iter().map(|(name, &count)| (name, counted(count, "record")));
        let fields = fields.map(|(name, records)| format!("Ignoring `{name}` in {records}."));
        let counts = [
            ("Ignoring", self.repeats, "repeated record"),
            ("Rounded", self.totals.rounded, "rating"),
            ("Mended", self.totals.mended, "name"),
            ("Suspending", self.totals.banned, "banned player"),
        ];
        let counts = (counts.into_iter().filter(|(_, count, _)| *count > 0))
            .map(|(verb, count, noun)| format!("{verb} {}.", counted(count, noun)));
        outside.chain(fields).chain(counts).map(|sentence| printable(&sentence))
    }
}

//! A table under a header: CSV with any of the usual separators, or PostgreSQL's text format.

use anyhow::{Result, anyhow};

use super::{
    cells::Cells,
    fault::Problem,
    fields::{COUPLE_ID, Format, PARTNERS, Reading, UID},
    record::{Record, Totals},
    row::{Found, Row, Take, Value},
    text::{Line, lines, unquoted},
};

const SAY_CSV: &str = "Mend it, or pass --format csv if they are one cell";
const NO_HEADER: &str = "is not a header with `uid` or `id` and one more known field. Name a \
    column with --map 'COLUMN=uid', pass --format firebase-auth if `firebase auth:export` wrote \
    the file, or give PostgreSQL's COPY the option HEADER";

struct Table<'a> {
    reading: &'a Reading,
    separator: char,
    header: Line<'a>,
}

/// Hands each thing in the text to `take`.
pub(super) fn read(text: &str, reading: &Reading, take: Take) -> Result<()> {
    let is_csv = reading.format != Some(Format::Postgres);
    let mut found = Err(1);
    for separator in if is_csv { ",;\t|" } else { "\t" }.chars() {
        found =
            found.or_else(|line| Table::of(text, separator, reading).map_err(|it| it.max(line)));
    }
    let mut table = found.map_err(|line| anyhow!("it is not JSON, and line {line} {NO_HEADER}"))?;
    let Table { separator, header: Line { number: first, .. }, .. } = table;
    let form = if is_csv { format!("CSV with {separator:?}") } else { "PostgreSQL's text".into() };
    take(Found::Form(format!("{form}, under the header on line {first}")));
    for line in lines(text, separator, is_csv).filter(|line| line.number > first) {
        if table.is_ended_by(&line) {
            take(Found::Form(format!("a further table, under the header on line {}", line.number)));
            table.header = line;
        } else if let Some(problem) = table.problem_of(&line) {
            take(Found::Fault(problem.at(line.number)));
        } else {
            take(Found::Row(table.row(&line)));
        }
    }
    Ok(())
}

fn is_header(line: &Line, reading: &Reading) -> bool {
    let has_id = reading.has(&line.cells, UID) || reading.has(&line.cells, COUPLE_ID);
    has_id && line.cells.iter().filter(|name| reading.knows(name)).count() > 1
}

fn is_of_couples(line: &Line, reading: &Reading) -> bool {
    PARTNERS.iter().all(|&field| reading.has(&line.cells, field))
}

impl<'a> Table<'a> {
    /// Fails with the line that should be its header. Only titles, which are narrower, may be above.
    fn of(text: &'a str, separator: char, reading: &'a Reading) -> Result<Self, usize> {
        let mut widest_title = 0;
        for header in lines(text, separator, true).take(20) {
            let width = header.cells.iter().filter(|name| !name.is_empty()).count();
            if width > widest_title && is_header(&header, reading) {
                return Ok(Self { reading, separator, header });
            } else if width > 2 {
                return Err(header.number);
            }
            widest_title = widest_title.max(width);
        }
        Err(1)
    }

    /// Whether `line` is a further header. A sound record is none, whatever its cells spell, unless
    /// it is this table's own header again, or that of couples among players or the reverse.
    fn is_ended_by(&self, line: &Line) -> bool {
        let Self { reading, header, .. } = self;
        let read = || Record::read(&mut Cells::of(self.row(line), reading), &mut Totals::default());
        reading.meaning(&line.cells[0]).is_some()
            && is_header(line, reading)
            && !line.cells.iter().any(|cell| cell.starts_with(char::is_numeric))
            && (line.cells.iter().all(|cell| header.cells.contains(cell))
                || is_of_couples(line, reading) != is_of_couples(header, reading)
                || self.problem_of(line).is_some()
                || read().is_none())
    }

    /// A row of another width is refused, since its values may have slid into the wrong columns.
    fn problem_of(&self, line: &Line) -> Option<Problem> {
        let width = self.header.cells.len();
        let is_named = self.reading.format.is_some();
        let is_open = self.separator == '\t' && !is_named && !self.header.text.starts_with('"');
        let problem = if line.is_unclosed {
            "has a quote that is never closed".into()
        } else if !is_named && line.joins_rows(self.separator, width) {
            Problem::fixed_by("has a quote that joins several rows", SAY_CSV)
        } else if line.cells.len() != width {
            format!("has {} cells, where the header has {width}", line.cells.len()).into()
        } else if is_open && line.text.split('\t').any(is_read_two_ways) {
            "has a quote or a backslash that CSV and PostgreSQL read differently".into()
        } else {
            return None;
        };
        let fix = "Pass --format postgres if COPY wrote the file, or else --format csv";
        Some(if is_open { Problem::fixed_by(problem.text, fix) } else { problem })
    }

    fn row(&self, line: &Line) -> Row {
        let value = |cell: &String| match (self.reading.format, cell.as_str()) {
            (Some(Format::Postgres), cell) if cell != "\\N" => Value::Cell(unescaped(cell)),
            (_, "\\N" | "null" | "NULL") => Value::Cell(String::new()),
            _ => Value::Cell(cell.clone()),
        };
        let values = self.header.cells.iter().cloned().zip(line.cells.iter().map(value));
        Row { line: line.number, key: None, values: values.collect() }
    }
}

/// Whether a cell has an escape, or quotes that a writer of CSV would have had no reason for.
fn is_read_two_ways(cell: &str) -> bool {
    let is_needless = |inside: &str| !inside.is_empty() && !inside.contains([',', '"', '\n']);
    unquoted(cell).map_or(cell.contains('\\') && cell != "\\N", is_needless)
}

/// A cell of PostgreSQL's text format, in which a backslash starts each escape.
fn unescaped(cell: &str) -> String {
    let meant = |c| "bfnrtv".find(c).map_or(c, |nth| b"\x08\x0c\n\r\t\x0b"[nth].into());
    let mut chars = cell.chars();
    let next = || chars.next().map(|c| if c == '\\' { chars.next().map_or(c, meant) } else { c });
    std::iter::from_fn(next).collect()
}

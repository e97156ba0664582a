//! Cutting a table's text into lines. The parser forgives any stray quote, so each keeps its text.

use csv::{ReaderBuilder, StringRecord};

/// A row that has something in it. Inside quotes, it may go on over several lines.
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    pub cells: Vec<String>,
    pub is_unclosed: bool,
}

/// The lines of `text`, each of which ends in a line feed.
pub(super) fn lines(text: &str, separator: char, quotes: bool) -> impl Iterator<Item = Line<'_>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator as u8).quoting(quotes).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut row = StringRecord::new();
    let next = move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut row).ok().filter(|&is_read| is_read)?;
        let text = text[start..reader.position().byte() as usize].trim_start_matches('\n');
        let number = reader.position().line() as usize - text.matches('\n').count();
        let is_unclosed = row.as_slice().ends_with('\n') && !text.contains("\n\"");
        // The parser drops the quotes of `"Big" Al`, and keeps those that follow a space.
        let written: Vec<_> = text.split(separator).map(str::trim).collect();
        let cell = |it| unquoted(it).map_or(it.to_owned(), |it| it.trim().replace("\"\"", "\""));
        let cells = match quotes && written.len() == row.len() {
            true => written.into_iter().map(cell).collect(),
            false => row.iter().map(|cell| cell.trim().to_owned()).collect(),
        };
        Some(Line { number, text: text.trim_end_matches('\n'), cells, is_unclosed })
    };
    std::iter::from_fn(next).filter(|line| line.cells.iter().any(|cell| !cell.is_empty()))
}

impl Line<'_> {
    /// Whether without its quotes it would be several rows of `width` cells.
    pub(super) fn joins_rows(&self, separator: char, width: usize) -> bool {
        let is_row = |line: &str| line.is_empty() || line.split(separator).count() >= width;
        self.text.contains('\n') && self.text.lines().all(is_row)
    }
}

/// What is inside a cell that is quoted by CSV's rules.
pub(super) fn unquoted(cell: &str) -> Option<&str> {
    cell.strip_prefix('"')?.strip_suffix('"').filter(|it| !it.replace("\"\"", "").contains('"'))
}

//! What is wrong with a record, and wording for the terminal.

/// A fault, which keeps the whole file from being imported.
pub struct Fault {
    pub line: usize,
    /// The field as the file names it, unless the fault is the whole record's.
    pub field: Option<String>,
    pub problem: Problem,
}

#[derive(Debug, PartialEq)]
pub struct Problem {
    /// The rest of a sentence that starts with the field's name, or with "the record".
    pub text: String,
    /// How flags settle it, which they then do for every line.
    pub fix: Option<String>,
}

impl Problem {
    pub fn fixed_by(text: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { text: text.into(), fix: Some(fix.into()) }
    }

    /// The fault of the whole record on `line`.
    pub fn at(self, line: usize) -> Fault {
        Fault { line, field: None, problem: self }
    }
}

impl<T: Into<String>> From<T> for Problem {
    fn from(text: T) -> Self {
        Self { text: text.into(), fix: None }
    }
}

/// Such as "1 player" or "2 players".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `text` without what a terminal would act on, such as a colour code or a change of direction.
pub(super) fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '"' | '\'' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(shown).collect()
}

/// The start of a long text.
pub(super) fn shortened(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

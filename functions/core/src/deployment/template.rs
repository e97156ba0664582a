//! A template as a list of entries. It stays text, so that comments and order survive, and so that a
//! project's own edits merge.

use std::fmt;

const MARK: &str = " # generated";

#[derive(Clone)]
pub(super) struct Template(Vec<Piece>);

/// An entry, such as one parameter or resource, or else a line between entries.
#[derive(Clone)]
struct Piece {
    section: String,
    name: Option<String>,
    text: String,
}

impl Piece {
    fn is(&self, other: &Self) -> bool {
        self.name.is_some() && self.name == other.name && self.section == other.section
    }

    fn is_generated(&self) -> bool {
        self.text.lines().next().is_some_and(|line| line.ends_with(MARK))
    }

    fn marked(&self) -> Self {
        let text = self.text.trim_end().to_owned() + "\n";
        let gap = if self.section == "Resources:" { "\n" } else { "" };
        Self { text: text.replacen('\n', &format!("{MARK}\n"), 1) + gap, ..self.clone() }
    }
}

impl Template {
    pub(super) fn parse(text: &str) -> Self {
        let mut pieces: Vec<Piece> = Vec::new();
        let mut section = "";
        for line in text.lines() {
            let is_gap = line.is_empty() && section == "Resources:";
            let entry = pieces.last_mut().filter(|piece| piece.name.is_some());
            if let Some(entry) = entry.filter(|_| line.starts_with("   ") || is_gap) {
                entry.text += &format!("{line}\n");
                continue;
            }
            if line.starts_with(char::is_alphabetic) {
                section = line;
            }
            let key = line.strip_prefix("  ").filter(|it| it.starts_with(char::is_alphabetic));
            let name = key.and_then(|key| key.split(':').next()).map(str::to_owned);
            pieces.push(Piece { section: section.to_owned(), name, text: format!("{line}\n") });
        }
        Self(pieces)
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Where the entry `name` is, or past the end.
    pub(super) fn position(&self, name: &str) -> usize {
        self.0.iter().take_while(|piece| piece.name.as_deref() != Some(name)).count()
    }

    /// The text of the entry `name`, if there is one.
    pub(super) fn entry(&self, name: &str) -> &str {
        self.0.get(self.position(name)).map_or("", |piece| &piece.text)
    }

    /// The alarms that every stack has.
    pub(super) fn alarms(&self) -> Vec<String> {
        let alarms = self.0.iter().filter(|piece| {
            piece.text.contains("Type: AWS::CloudWatch::Alarm\n")
                && !piece.text.contains("\n    Condition:")
        });
        alarms.filter_map(|piece| piece.name.clone()).collect()
    }

    /// With `generated` in place of the entries that are marked. One that it had keeps its place,
    /// and a new one follows the one that was generated before it.
    pub(super) fn with_generated(&self, generated: &Self) -> Self {
        let entries: Vec<_> = generated.0.iter().filter(|piece| piece.name.is_some()).collect();
        let mut pieces = self.0.clone();
        pieces.retain(|piece| !piece.is_generated() || entries.iter().any(|it| it.is(piece)));
        for (nth, entry) in entries.iter().enumerate() {
            if let Some(old) = pieces.iter_mut().find(|piece| piece.is(entry)) {
                *old = entry.marked();
                continue;
            }
            let before = entries[..nth].iter().rfind(|it| it.section == entry.section);
            let follows = |piece: &Piece| match before {
                Some(before) => piece.is(before),
                None => piece.section == entry.section,
            };
            let at = pieces.iter().position(follows).map_or(pieces.len(), |at| at + 1);
            pieces.insert(at, entry.marked());
        }
        Self(pieces)
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| f.write_str(&piece.text))
    }
}

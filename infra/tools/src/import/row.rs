//! A record as the file has it, whatever its format.

use std::fmt;

use serde::{
    Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::fault::{Fault, Problem, shortened};

/// Takes what a format's reader finds.
pub(super) type Take<'a> = &'a mut dyn FnMut(Found);

pub(super) enum Found {
    /// How the file is read from here on.
    Form(String),
    Row(Row),
    /// The name of something that a JSON file has beside its records.
    Outside(String),
    Fault(Fault),
}

pub struct Row {
    /// Where it starts.
    pub line: usize,
    /// Its name in an object of records.
    pub key: Option<String>,
    pub values: Vec<(String, Value)>,
}

impl Row {
    pub fn of(line: usize, key: Option<String>, members: Vec<(String, &RawValue)>) -> Self {
        let values = members.into_iter().map(|(name, it)| (name, Value::Json(it.to_string())));
        Self { line, key, values: values.collect() }
    }
}

pub enum Value {
    /// A cell of a table, without the spaces around it. A null is empty.
    Cell(String),
    /// JSON stays text, since parsing it would reorder a document's keys and round its numbers.
    Json(String),
}

impl Value {
    /// As it is written.
    pub fn raw(&self) -> &str {
        let (Self::Cell(raw) | Self::Json(raw)) = self;
        raw
    }

    /// A cell or a JSON string.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Cell(text) => Some(text.clone()),
            Self::Json(json) => json.starts_with('"').then(|| serde_json::from_str(json).ok())?,
        }
    }

    /// Its text, or else its JSON.
    pub fn content(&self) -> String {
        self.text().unwrap_or_else(|| self.raw().to_owned())
    }

    pub fn is_null(&self) -> bool {
        self.text().map_or(self.raw() == "null", |text| text.trim().is_empty())
    }

    /// Whether it is null, or JSON with nothing in it.
    pub fn is_blank(&self) -> bool {
        self.is_null() || matches!(self.raw(), "[]" | "{}")
    }

    /// Its refusal, for not being `what` it should be.
    pub fn must_be(&self, what: &str) -> Problem {
        let quote = if matches!(self, Self::Cell(_)) { "\"" } else { "" };
        format!("must be {what}, not {quote}{}{quote}", shortened(self.raw())).into()
    }

    /// The members of a JSON object, which may be inside a cell or a string.
    pub fn members(&self) -> Option<Vec<(String, Value)>> {
        members_of(&self.content()).map(|members| Row::of(0, None, members).values)
    }
}

/// The members of an object in their order, with both of two that have one name.
pub(super) fn members_of(json: &str) -> Option<Vec<(String, &RawValue)>> {
    let mut parser = serde_json::Deserializer::from_str(json);
    parser.deserialize_map(Members).ok().filter(|_| parser.end().is_ok())
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

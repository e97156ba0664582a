//! What each type is called. A game's three schemas each have definitions of their own, and may use
//! one name for different things: two Rust types, or one that is not read as it is written.

use std::collections::{BTreeMap, BTreeSet};

use parlor_rules::play::Schemas;
use percent_encoding::percent_decode_str;
use serde_json::Value;

/// One of a game's three schemas.
pub(super) struct Document<'a> {
    pub schema: &'a Value,
    /// Such as `SpadesView`.
    pub name: String,
    /// Such as `Spades`.
    game: String,
    /// The names in TypeScript of its `$defs`.
    defined: BTreeMap<&'a str, String>,
}

/// One of the `$defs`, and the first document that has it.
pub(super) struct Definition<'a> {
    pub name: String,
    pub schema: &'a Value,
    pub document: usize,
}

impl<'a> Document<'a> {
    /// The name of the type that a `$ref` points to.
    pub(super) fn name_of(&self, reference: &str) -> Option<&str> {
        match reference {
            "#" => Some(&self.name),
            _ => self.defined.get(key_of(reference)?.as_str()).map(String::as_str),
        }
    }

    fn definitions(&self) -> impl Iterator<Item = (&'a String, &'a Value)> + use<'a> {
        self.schema["$defs"].as_object().into_iter().flatten()
    }

    /// A definition, and all that it leads to. Equal ones mean the same.
    fn meaning(&self, key: &str) -> BTreeMap<String, &'a Value> {
        let mut reached = BTreeMap::new();
        let mut pending = vec![Some(key.to_owned())];
        while let Some(next) = pending.pop() {
            let schema = next.as_ref().map_or(self.schema, |key| &self.schema["$defs"][key]);
            if reached.insert(next.unwrap_or_default(), schema).is_none() {
                pending.extend(references(schema).into_iter().map(key_of));
            }
        }
        reached
    }
}

/// The names that a module has used.
#[derive(Default)]
pub(super) struct Names(BTreeSet<String>);

impl Names {
    pub(super) fn roots<'a>(&mut self, id: &str, schemas: &'a Schemas) -> [Document<'a>; 3] {
        let mut game = pascal_case(id);
        if !game.starts_with(char::is_alphabetic) {
            game.insert_str(0, "Game");
        }
        let Schemas { settings, action, view } = schemas;
        [("Settings", settings), ("Action", action), ("View", view)].map(|(part, schema)| {
            let name = self.take(&format!("{game}{part}"));
            Document { schema, name, game: game.clone(), defined: BTreeMap::new() }
        })
    }

    /// `Card` is `SpadesCard` if the documents agree on it, and else `SpadesActionCard` and `SpadesViewCard`.
    pub(super) fn definitions<'a>(
        &mut self,
        documents: &mut [Document<'a>],
    ) -> Vec<Definition<'a>> {
        let mut definitions = Vec::new();
        for nth in 0..documents.len() {
            for (key, schema) in documents[nth].definitions() {
                let document = &documents[nth];
                let meaning = document.meaning(key);
                let (alike, unlike): (Vec<_>, Vec<_>) = documents
                    .iter()
                    .filter(|other| other.schema["$defs"].get(key).is_some())
                    .partition(|other| other.meaning(key) == meaning);
                let earlier = alike.iter().find_map(|other| other.defined.get(key.as_str()));
                let name = earlier.cloned().unwrap_or_else(|| {
                    let short = format!("{}{}", document.game, pascal_case(key));
                    let long = format!("{}{}", document.name, pascal_case(key));
                    let is_clear = unlike.is_empty() && !self.0.contains(&short);
                    let name = self.take(if is_clear { &short } else { &long });
                    definitions.push(Definition { name: name.clone(), schema, document: nth });
                    name
                });
                documents[nth].defined.insert(key, name);
            }
        }
        definitions
    }

    fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while !self.0.insert(name.clone()) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        name
    }
}

/// The key in `$defs` that a `$ref` points to, which is a JSON pointer in a URI's fragment.
fn key_of(reference: &str) -> Option<String> {
    let escaped = percent_decode_str(reference.strip_prefix("#/$defs/")?).decode_utf8_lossy();
    Some(escaped.replace("~1", "/").replace("~0", "~"))
}

fn references(schema: &Value) -> Vec<&str> {
    match schema {
        Value::Object(fields) => {
            let own = fields.get("$ref").and_then(Value::as_str);
            fields.values().flat_map(references).chain(own).collect()
        }
        Value::Array(items) => items.iter().flat_map(references).collect(),
        _ => Vec::new(),
    }
}

fn pascal_case(text: &str) -> String {
    let mut name = String::new();
    for word in text.split(|letter: char| !letter.is_alphabetic() && !letter.is_ascii_digit()) {
        let mut letters = word.chars();
        name.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        name.extend(letters);
    }
    name
}

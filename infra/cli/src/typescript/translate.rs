//! The type that a schema stands for. What TypeScript cannot say, such as a range, is left out.

use serde_json::{Value, json};

use super::{
    names::Document,
    syntax::{Comment, Field, Type},
};

/// A longer array of a fixed length is an ordinary array, or a board would be written out cell by cell.
const LONGEST_TUPLE: u64 = 4;

pub(super) struct Translator<'a>(pub &'a Document<'a>);

impl Translator<'_> {
    pub(super) fn declaration(&self, name: &str, schema: &Value) -> String {
        format!("\n{}export type {name} ={};\n", comment(schema), self.type_of(schema).spaced())
    }

    /// A value must satisfy each of a schema's keywords. `flatten` and internal tags combine several.
    fn type_of(&self, schema: &Value) -> Type {
        if *schema == false {
            return Type::word("never");
        }
        let mut parts = Vec::new();
        if let Some(reference) = schema["$ref"].as_str() {
            parts.push(self.0.name_of(reference).map_or_else(Type::unknown, Type::word));
        }
        parts.extend(list(&schema["allOf"]).map(|part| self.type_of(part)));
        for variants in ["oneOf", "anyOf"].iter().filter_map(|keyword| schema.get(keyword)) {
            parts.push(Type::union(list(variants).map(|it| (comment(it), self.variant(it)))));
        }
        let own = self.own_type(schema, !parts.is_empty());
        parts.insert(0, own);
        Type::all_of(parts)
    }

    /// An empty schema is how a flattened `Option` is absent. As `unknown` it would swallow the others.
    fn variant(&self, schema: &Value) -> Type {
        if *schema == json!({}) { Type::word("{}") } else { self.type_of(schema) }
    }

    fn own_type(&self, schema: &Value, is_combined: bool) -> Type {
        if let Some(value) = schema.get("const") {
            return Type::word(value);
        }
        if let Some(values) = schema["enum"].as_array() {
            return Type::any_of(values.iter().map(Type::word));
        }
        let named = |name: &Value| match name.as_str() {
            Some("object") => self.object(schema, is_combined),
            Some("array") => self.array(schema),
            Some("integer") => Type::word("number"),
            Some(name @ ("number" | "string" | "boolean" | "null")) => Type::word(name),
            _ => Type::unknown(),
        };
        match &schema["type"] {
            Value::Array(names) => Type::any_of(names.iter().map(named)),
            name => named(name),
        }
    }

    fn array(&self, schema: &Value) -> Type {
        if let Some(items) = schema["prefixItems"].as_array() {
            return Type::Tuple(items.iter().map(|item| self.type_of(item)).collect());
        }
        let item = self.type_of(&schema["items"]);
        let shortest = schema["minItems"].as_u64().unwrap_or(0);
        match shortest <= LONGEST_TUPLE && schema["maxItems"] == shortest {
            true => Type::Tuple((0..shortest).map(|_| item.clone()).collect()),
            false => Type::Array(Box::new(item)),
        }
    }

    fn object(&self, schema: &Value, is_combined: bool) -> Type {
        let field = |(name, value): (&String, &Value)| Field {
            comment: comment(value),
            name: name.clone(),
            is_required: list(&schema["required"]).any(|it| it == name),
            value: self.type_of(value),
        };
        let fields: Vec<_> = entries(&schema["properties"]).map(field).collect();
        let rest = [&schema["additionalProperties"], &schema["unevaluatedProperties"]];
        let patterned = entries(&schema["patternProperties"]).map(|(_, value)| value);
        let others = patterned.chain(rest).filter(|it| !it.is_null() && **it != false);
        let mut others: Vec<_> = others.map(|it| self.type_of(it)).collect();

        if !others.is_empty() {
            // TypeScript holds the named fields to an index signature too.
            others.extend(fields.iter().map(|field| field.value.clone()));
            if fields.iter().any(|field| !field.is_required) {
                others.push(Type::word("undefined"));
            }
            let value = if is_combined { Type::unknown() } else { Type::any_of(others) };
            return Type::Object(fields, Some(Box::new(value)));
        }
        match (fields.is_empty(), is_combined) {
            (false, _) => Type::Object(fields, None),
            (true, true) => Type::unknown(),
            (true, false) => Type::word("object"),
        }
    }
}

fn comment(schema: &Value) -> Comment {
    // A whole schema's title is only its name in Rust.
    let title = schema["title"].as_str().filter(|_| schema.get("$schema").is_none());
    let prose: Vec<_> = title.into_iter().chain(schema["description"].as_str()).collect();
    let mut lines = vec![prose.join("\n\n")];
    lines.extend(schema.get("default").map(|value| format!("@default {value}")));
    lines.extend((schema["deprecated"] == true).then(|| "@deprecated".to_owned()));
    Comment(lines.join("\n").trim().to_owned())
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

//! The files of Parlor's own that are written from its Rust code.

use anyhow::Result;
use parlor_core::{deployment::Packaging, openapi::document};
use parlor_functions::areas::BuiltIn;
use serde_json::{Value, json};

use crate::{host::built_in_app, template::TEMPLATE};

/// Each one's path in a checkout, and its text.
pub fn files() -> Result<[(&'static str, String); 3]> {
    let app = built_in_app();
    let games: Vec<_> = app.games().map(|game| game.id).collect();
    let document = document::<BuiltIn>();
    Ok([
        ("template.yaml", app.write_template(TEMPLATE, &games, Packaging::BinaryEach)?),
        ("functions/openapi.json", document.to_pretty_json()? + "\n"),
        (
            "infra/tools/src/client/repeats.json",
            format!("{:#}\n", marked_operations(&json!(document))),
        ),
    ])
}

/// Only as much of the document as says what is not safe to repeat.
fn marked_operations(document: &Value) -> Value {
    let mut marked = json!({});
    for (path, operations) in document["paths"].as_object().into_iter().flatten() {
        for (method, operation) in operations.as_object().into_iter().flatten() {
            if let Some(rule) = operation.get("x-idempotent") {
                marked["paths"][path][method]["x-idempotent"] = rule.clone();
            }
        }
    }
    marked
}

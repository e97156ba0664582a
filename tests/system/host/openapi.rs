//! The OpenAPI document against the sources that it describes.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use parlor_core::openapi::document;
use parlor_functions::areas::BuiltIn;
use serde_json::{Value, json};

/// The text of all that the Lambda functions are built from.
fn sources() -> String {
    fn read(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| read(&entry.unwrap().path())).collect(),
            Err(_) if path.extension().is_some_and(|it| it == "rs") => {
                fs::read_to_string(path).unwrap()
            }
            Err(_) => String::new(),
        }
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    read(&root.join("functions")) + &read(&root.join("shared/platform/src/error.rs"))
}

/// The word that follows each `marker`.
fn words_after<'a>(text: &'a str, marker: &str) -> BTreeSet<&'a str> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let word = |rest: &'a str| {
        let path = rest.trim_start().trim_start_matches('"');
        path.split(|c| !is_in_word(c) && c != ':').next()?.rsplit(':').next()
    };
    text.split(marker).skip(1).filter_map(word).collect()
}

#[test]
fn the_document_lists_exactly_the_error_codes_that_are_declared() {
    let (document, sources) = (json!(document::<BuiltIn>()), sources());
    let listed = document["components"]["schemas"]["ErrorCode"]["enum"].as_array().unwrap();
    let listed: BTreeSet<_> = listed.iter().map(|code| code.as_str().unwrap()).collect();

    let mut declared = words_after(&sources, "Code::new(");
    let platform = sources.split("impl Code {").nth(1).unwrap();
    declared.extend(words_after(platform.split("pub const fn").next().unwrap(), "Self::new("));

    assert_eq!(listed, declared, "list each code in its area's `errors`");
}

#[test]
fn the_document_describes_exactly_the_details_that_errors_are_given() {
    let sources = sources();

    let given = words_after(&sources, ".with_details(");

    assert!(given.contains("Taken"));
    assert_eq!(
        words_after(&sources, "Refusal::with::<"),
        given,
        "list each in its area's `errors`"
    );
}

#[test]
fn no_enum_is_written_out_twice() {
    fn gather(value: &Value, place: &str, found: &mut BTreeMap<String, Vec<String>>) {
        // A lone value is the tag of a union's member.
        if value["enum"].as_array().is_some_and(|values| values.len() > 1) {
            found.entry(value["enum"].to_string()).or_default().push(place.to_owned());
        }
        for (name, field) in value.as_object().into_iter().flatten() {
            gather(field, &format!("{place}/{name}"), found);
        }
        for item in value.as_array().into_iter().flatten() {
            gather(item, place, found);
        }
    }
    let mut found = BTreeMap::new();

    gather(&json!(document::<BuiltIn>()), "", &mut found);

    assert_eq!(found[r#"["easy","medium","hard","expert"]"#], ["/components/schemas/Difficulty"]);
    found.retain(|_, places| places.len() > 1);
    assert!(found.is_empty(), "{found:#?}");
}

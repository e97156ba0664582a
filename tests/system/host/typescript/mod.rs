//! `parlor types`. The client's `game-types.test.js` has the TypeScript compiler judge what it writes.

mod shapes;

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use parlor::typescript::declarations;
use parlor_rules::play::{
    JsonSchema, Schemas,
    schemars::{self, generate::SchemaSettings},
};
use serde_json::json;

fn schemas<Settings: JsonSchema, Action: JsonSchema, View: JsonSchema>() -> Schemas {
    let written = SchemaSettings::draft2020_12().for_serialize().into_generator();
    Schemas {
        settings: schemars::schema_for!(Settings).into(),
        action: schemars::schema_for!(Action).into(),
        view: written.into_root_schema_for::<View>().into(),
    }
}

fn types(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.current_dir(folder).arg("types").args(arguments).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

#[test]
fn every_ordinary_shape_is_declared_as_the_file_that_typescript_checks_has_it() {
    let schemas = schemas::<shapes::Settings, shapes::Action, shapes::View>();
    let module = format!(
        "{}\nexport const actions: AllAction[] = {};\n\nexport const view: AllView = {};\n",
        declarations(&[("all", schemas)]),
        json!(shapes::actions()),
        json!(shapes::view()),
    );

    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/system/host/typescript/shapes.ts");
    assert!(module == fs::read_to_string(file).unwrap(), "shapes.ts would have to be:\n{module}");
}

#[test]
fn no_two_types_share_a_name_and_none_starts_with_a_digit() {
    #[derive(JsonSchema)]
    struct FishView(#[expect(dead_code)] bool);

    let module = declarations(&[
        ("go", schemas::<(), u8, Vec<FishView>>()),
        ("go-fish", schemas::<(), u8, String>()),
        ("2048", schemas::<(), u8, u8>()),
        ("20-48", schemas::<(), u8, String>()),
    ]);

    for line in [
        "GoSettings = null",
        "GoView = GoViewFishView[]",
        "GoViewFishView = boolean",
        "GoFishView = string",
        "Game2048View = number",
        "Game2048View2 = string",
    ] {
        assert!(module.contains(&format!("export type {line};\n")), "{line} is not in:\n{module}");
    }
}

#[test]
fn the_command_prints_or_writes_the_types_and_names_the_games_that_have_no_schemas() {
    let folder = tempfile::tempdir().unwrap();

    let printed = types(folder.path(), &[]);
    let written = types(folder.path(), &["spades", "--out", "src/games.d.ts"]);

    assert!(printed.status.success() && written.status.success());
    assert!(text(&printed.stdout).contains("export type SpadesView = {"));
    let note = text(&printed.stderr);
    assert!(note.contains("no types, for four-in-a-row, goofspiel."), "{note}");
    assert!(note.contains("Some(Schemas::of::<Self>())"), "{note}");
    assert_eq!(text(&written.stderr), "");
    assert_eq!(fs::read(folder.path().join("src/games.d.ts")).unwrap(), printed.stdout);
}

#[test]
fn a_game_that_is_asked_for_and_cannot_be_described_fails_the_command_and_leaves_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.d.ts");
    fs::write(&file, "before").unwrap();

    for (game, refusal) in [
        ("goofspiel", "there are no schemas, and so no types, for goofspiel."),
        ("sudoku", "Choose from: four-in-a-row, goofspiel, spades"),
    ] {
        let output = types(folder.path(), &["spades", game, "--out", "games.d.ts"]);
        assert!(!output.status.success());
        assert!(text(&output.stderr).contains(refusal), "{}", text(&output.stderr));
        assert_eq!(fs::read_to_string(&file).unwrap(), "before");
    }
}

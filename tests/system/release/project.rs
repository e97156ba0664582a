//! The project that release 0.2.0's `parlor new` made. Its sources are compiled here as they are, and
//! its test of the rules runs with these. The rehearsal's step `old-project` builds it with Cargo.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
    process::Command,
};

use parlor::project::{check, refresh};
use parlor_functions::App;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{files, root};
use crate::{app::TestApp, host::template::assert_fits_a_new_account, play::table::Table};

#[path = "../../released/0.2.0/my-game/src/lib.rs"]
mod games;

/// The two programs, which are compiled and not run.
#[allow(dead_code, unnameable_test_items)]
const _: () = {
    mod host {
        use super::games;
        include!("../../released/0.2.0/my-game/src/main.rs");
    }
    mod lambda {
        use super::games;
        include!("../../released/0.2.0/my-game/lambda/src/main.rs");
    }
};

/// A copy that depends on this checkout.
fn project() -> TempDir {
    let original = root().join("tests/released/0.2.0/my-game");
    let copy = tempfile::tempdir().unwrap();
    for file in files(&original) {
        let path = copy.path().join(file.strip_prefix(&original).unwrap());
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::copy(file, path).unwrap();
    }
    let manifest = read(copy.path(), "Cargo.toml").replace("../../../..", root().to_str().unwrap());
    fs::write(copy.path().join("Cargo.toml"), manifest).unwrap();
    copy
}

fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap()
}

/// What building it would give.
fn app(folder: &Path) -> App {
    App::new::<games::MyAreas>(&read(folder, "template.yaml"))
}

/// What CloudFormation would replace each table for changing, by logical id.
fn tables(folder: &Path) -> BTreeMap<String, Value> {
    let template: yaml_serde::Value = yaml_serde::from_str(&read(folder, "template.yaml")).unwrap();
    let resources: BTreeMap<String, Value> =
        serde_json::from_value(json!(template["Resources"])).unwrap();
    let identity = |table: Value| {
        let properties = &table["Properties"];
        json!([table["Condition"], properties["TableName"], properties["KeySchema"]])
    };
    let tables = resources.into_iter().filter(|(_, it)| it["Type"] == "AWS::DynamoDB::Table");
    tables.map(|(id, table)| (id, identity(table))).collect()
}

/// Of each resource, and of each event, from which SAM makes resources.
fn logical_ids(folder: &Path) -> BTreeSet<String> {
    let template: yaml_serde::Value = yaml_serde::from_str(&read(folder, "template.yaml")).unwrap();
    let mut ids = BTreeSet::new();
    for (id, resource) in template["Resources"].as_mapping().unwrap() {
        let id = id.as_str().unwrap();
        let events = resource["Properties"]["Events"].as_mapping().into_iter().flatten();
        ids.extend(events.map(|(name, _)| format!("{id}{}", name.as_str().unwrap())));
        ids.insert(id.to_owned());
    }
    ids
}

#[test]
fn its_manifests_still_resolve() {
    let project = project();

    let mut cargo = Command::new(env!("CARGO"));
    let tree = cargo.args(["tree", "--workspace", "--offline"]).current_dir(&project).output();

    let tree = tree.unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    let today = format!("parlor-functions v{}", env!("CARGO_PKG_VERSION"));
    assert!(String::from_utf8_lossy(&tree.stdout).contains(&today));
}

#[test]
fn its_processor_stays_the_one_that_it_chose_either_way() {
    let by_line = ("template.yaml", "x86_64, arm64]]", "x86_64, x86_64]]");
    let by_parameter = ("samconfig.toml", "Architecture=arm64", "Architecture=x86_64");
    let as_guided_saves_it = ("samconfig.toml", "Architecture=arm64", r#"Architecture=\"x86_64\""#);
    for (edits, processor) in [
        (&[][..], "arm64"),
        (&[by_line], "x86_64"),
        (&[by_parameter], "x86_64"),
        (&[as_guided_saves_it], "x86_64"),
        (&[by_line, by_parameter], "x86_64"),
    ] {
        let project = project();
        let folder = project.path();
        for (file, from, to) in edits {
            assert!(read(folder, file).contains(from));
            fs::write(folder.join(file), read(folder, file).replace(from, to)).unwrap();
        }

        assert_eq!(refresh(&app(folder), folder).unwrap().conflicts, 0, "{edits:?}");

        let template = read(folder, "template.yaml");
        let lines: Vec<_> = template.lines().filter(|it| it.contains("Architecture")).collect();
        assert_eq!(lines, [format!("    Architectures: [{processor}]")], "{edits:?}");
        check(&app(folder), folder).unwrap();
        // What samconfig.toml still passes has no say from now on.
        fs::write(folder.join("template.yaml"), template.replace("[x86_64]", "[arm64]")).unwrap();
        check(&app(folder), folder).unwrap();
    }
}

#[test]
fn its_functions_and_their_events_keep_their_logical_ids_and_its_edits_merge() {
    let project = project();
    let folder = project.path();
    let edits = [
        ("    Default: sudokuduo\n", "    Default: mygame\n"),
        (
            "opponent's request.\n      MemorySize: 256\n",
            "opponent's request.\n      MemorySize: 448\n",
        ),
        ("\nResources:\n", "\nResources:\n  Mine:\n    Type: AWS::SNS::Topic\n\n"),
    ];
    let mut template = read(folder, "template.yaml");
    for (from, to) in edits {
        assert!(template.contains(from), "{from}");
        template = template.replace(from, to);
    }
    fs::write(folder.join("template.yaml"), template).unwrap();
    let before = logical_ids(folder);

    assert_eq!(refresh(&app(folder), folder).unwrap().conflicts, 0);

    let gone = Vec::from_iter(&before - &logical_ids(folder));
    // Two routes have functions of their own now, and the client's sources are not served.
    assert_eq!(
        gone,
        ["SquaresFunctionAdjust", "SquaresFunctionImportPlayers", "WebFunctionClientFile"]
    );
    for (_, to) in edits {
        assert!(read(folder, "template.yaml").contains(to), "{to}");
    }
}

#[test]
fn starting_its_template_again_switches_no_game_on() {
    let project = project();
    let folder = project.path();
    fs::write(folder.join("template.yaml"), "").unwrap();

    assert_eq!(refresh(&app(folder), folder).unwrap().games, "tic-tac-toe");
}

#[tokio::test]
async fn its_template_upgrades_with_every_table_and_its_game_plays() {
    let project = project();
    let folder = project.path();
    let before = tables(folder);

    let refreshed = refresh(&app(folder), folder).unwrap();

    assert_eq!((refreshed.games.as_str(), refreshed.conflicts), ("tic-tac-toe", 0));
    check(&app(folder), folder).unwrap();
    assert_fits_a_new_account(&read(folder, "template.yaml"));
    let mut after = tables(folder);
    after.retain(|id, _| before.contains_key(id));
    assert_eq!((before.len(), &after), (7, &before));

    let app = TestApp::of(app(folder), |_| ()).await;
    let table = Table::new(&app, "tic-tac-toe", 2).await;
    for (turn, cell) in [0, 3, 1, 4, 2].into_iter().enumerate() {
        table.act(turn % 2, turn / 2, json!({"cell": cell})).await.ok();
    }
    assert_eq!(table.view(0).await["result"]["places"], json!([1, 2]));
    let against_a_bot = Table::of(&table.players[..1], "tic-tac-toe", json!({"bots": 1})).await;
    let answer = against_a_bot.act(0, 0, json!({"cell": 4})).await.ok();
    assert_eq!(answer["legalActions"].as_array().unwrap().len(), 7);
    let module = app.anonymous().get("/app/games/tic-tac-toe.js").await.ok();
    assert_eq!(module, read(folder, "web/tic-tac-toe.js"));
}

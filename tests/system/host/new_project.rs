//! `parlor new`, and the project that it makes. The starter's sources are compiled here, so no test
//! has to build a project.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode, Output},
};

use chrono::TimeDelta;
use parlor::{
    client::Client,
    host::{Host, Options, built_in_app},
    project::{check, refresh, refresh_dropping_tables},
    template::{Stack, TEMPLATE},
};
use parlor_functions::{
    App,
    area::{Area, Areas},
    areas::{Kit, Memory, Squares, Sudoku},
    play::{Games, HostedGame},
};
use parlor_platform::{Function, Handler, http::Routes};
use serde_json::{Value, json};
use tempfile::TempDir;

#[path = "../../../infra/cli/starter/rules/src/lib.rs"]
mod rules;

#[allow(dead_code)]
mod games {
    use super::rules;
    include!("../../../infra/cli/starter/src/lib.rs");
}

/// What `games::MyAreas` is under a project's features. Here every one of them is on.
type With<More> = Kit<games::MyGames, More>;

/// The two programs, which are compiled and not run. Outside a project there is no template for them.
#[allow(dead_code, unnameable_test_items)]
const _: () = {
    macro_rules! include_str {
        ("../template.yaml") => {
            ""
        };
    }
    mod host {
        use super::games;
        include!("../../../infra/cli/starter/src/main.rs");
    }
    mod lambda {
        use super::games;
        include!("../../../infra/cli/starter/lambda/src/main.rs");
    }
};

const PARLOR: &str = env!("CARGO_MANIFEST_DIR");
const BASE: &str = ".parlor-template.yaml";

fn run(program: &str, folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(program);
    command.current_dir(folder).args(arguments).env("CARGO_NET_OFFLINE", "true").output().unwrap()
}

fn new(folder: &Path, arguments: &[&str]) -> Output {
    run(env!("CARGO_BIN_EXE_parlor"), folder, &[&["new"], arguments].concat())
}

struct Project {
    folder: PathBuf,
    parent: TempDir,
    build: fn(&str) -> App,
}

impl Project {
    fn new() -> Self {
        Self::of::<With<()>>(&[])
    }

    fn of<A: Areas>(flags: &[&str]) -> Self {
        let parent = tempfile::tempdir().unwrap();
        let made = new(parent.path(), &[&["my_game"], flags].concat());
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        Self { folder: parent.path().join("my_game"), parent, build: App::new::<A> }
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap()
    }

    fn edit(&self, file: &str, from: &str, to: &str) {
        let text = self.read(file);
        assert!(text.contains(from), "{file} has no {from}");
        fs::write(self.folder.join(file), text.replace(from, to)).unwrap();
    }

    /// Makes it a project from a time when the generated template said `then`, and not `now`.
    fn backdate(&self, now: &str, then: &str) {
        for file in ["template.yaml", BASE] {
            self.edit(file, now, then);
            self.edit(file, "# parlor-stamp: ", "# parlor-stamp: old");
        }
    }

    /// What building it would give.
    fn app(&self) -> App {
        (self.build)(&self.read("template.yaml"))
    }

    async fn start(&self) -> anyhow::Result<Host> {
        Host::start_app(&self.app(), Options::new(self.parent.path().join("data"))).await
    }

    fn refusal(&self) -> String {
        let before = self.read("template.yaml");
        let refusal = refresh(&self.app(), &self.folder).unwrap_err();
        assert!(self.read("template.yaml") == before, "the template was changed");
        format!("{refusal:#}")
    }

    fn cargo(&self, arguments: &[&str]) -> String {
        let output = run(env!("CARGO"), &self.folder, arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

async fn games_on(host: &Host) -> Value {
    Client::new(host.url()).unwrap().get("/app/config.json").await.ok()["games"].take()
}

#[tokio::test]
async fn the_host_runs_a_new_projects_template_and_two_players_finish_its_game() {
    let project = Project::new();
    check(&project.app(), &project.folder).unwrap();
    let host = project.start().await.unwrap();
    let anyone = Client::new(host.url()).unwrap();
    let players = [anyone.guest(None).await.unwrap().1, anyone.guest(None).await.unwrap().1];

    let lobby = players[0].post("/api/play/tic-tac-toe/matches", json!({})).await.ok();
    let mut seen = players[1].post("/api/play/join", json!({"code": lobby["code"]})).await.ok();
    let path =
        format!("/api/play/tic-tac-toe/matches/{}/actions", seen["matchId"].as_str().unwrap());
    for (turn, cell) in [0, 3, 1, 4, 2].into_iter().enumerate() {
        let action = json!({"n": turn / 2, "action": {"cell": cell}});
        seen = players[turn % 2].post(&path, action).await.ok();
    }

    assert_eq!(seen["result"]["places"], json!([1, 2]));
    assert_eq!(games_on(&host).await, json!(["tic-tac-toe"]));
    let module = anyone.get("/app/games/tic-tac-toe.js").await.ok();
    assert_eq!(module, project.read("web/tic-tac-toe.js"));
}

#[tokio::test]
async fn without_parlors_games_it_has_sixteen_functions_three_tables_and_no_word_of_them() {
    let project = Project::new();
    let template = project.read("template.yaml");
    let host = project.start().await.unwrap();
    let (uid, player) = Client::new(host.url()).unwrap().guest(None).await.unwrap();
    let operator = host.operator().unwrap();

    let tree =
        project.cargo(&["tree", "--locked", "--prefix=none", "--workspace", "--format={p} {f}"]);

    assert_eq!(template.matches("Type: AWS::Serverless::Function").count(), 16);
    assert_eq!(template.matches("Type: AWS::DynamoDB::Table").count(), 3);
    for word in [
        "sudoku",
        "squares",
        "memory-flip",
        "memorytable",
        "pool",
        "goofspiel",
        "four-in",
        "spades",
    ] {
        assert!(!template.to_lowercase().contains(word), "the template has {word}");
    }
    for word in ["sudoku", "squares", "memory", "parlor-games", "goofspiel", "spades", "simulation"]
    {
        assert!(!tree.contains(word), "the build has {word}");
    }
    for path in ["stats", "reports", "log", "users?name=ann", &format!("users/{uid}")] {
        operator.get(&format!("/api/admin/{path}")).await.ok();
    }
    assert_eq!(parlor_tools::audit::run(&operator).await.unwrap(), ExitCode::SUCCESS);
    host.advance(TimeDelta::minutes(5)).await.unwrap();
    for path in ["/api/me/notifications", "/api/me/transactions", "/api/me/export"] {
        player.get(path).await.ok();
    }
    player.delete("/api/me").await.ok();
}

#[test]
fn its_rules_need_no_other_crate_of_parlors_and_few_of_anyones() {
    let project = Project::new();

    let tree = project.cargo(&["tree", "--locked", "--prefix=none", "--package=rules"]);

    let crates: BTreeSet<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(Vec::from_iter(crates.iter().filter(|it| it.contains("parlor"))), [&"parlor-rules"]);
    // Ten of them are for a game's schemas, and for weighing a match as it is stored.
    assert!(crates.len() <= 43, "{crates:?}");
}

struct AndGoofspiel;

impl Games for AndGoofspiel {
    const ALL: &'static [HostedGame] = &[HostedGame::of::<parlor_games::Goofspiel>()];
}

#[tokio::test]
async fn a_project_holds_the_games_that_it_names_and_may_switch_some_off() {
    type Chosen = Kit<(games::MyGames, AndGoofspiel), Sudoku>;
    let project = Project::of::<Chosen>(&["--parlor", PARLOR, "--with", "Sudoku, goofspiel"]);
    assert!(project.read("Cargo.toml").contains(r#"features = ["goofspiel", "sudoku"]"#));
    check(&project.app(), &project.folder).unwrap();

    project.edit("template.yaml", "Default: all", "Default: sudoku,goofspiel # Mine");
    let stale = check(&project.app(), &project.folder).unwrap_err().to_string();
    let refreshed = refresh(&project.app(), &project.folder).unwrap();

    assert!(stale.contains("samconfig.toml"), "{stale}");
    assert_eq!(refreshed.changed, ["samconfig.toml"]);
    assert!(project.read("samconfig.toml").contains("\"Games=sudoku,goofspiel\""));
    assert_eq!(games_on(&project.start().await.unwrap()).await, json!(["sudoku", "goofspiel"]));
}

#[tokio::test]
async fn a_game_that_is_added_later_comes_switched_on_and_leaves_only_when_told_to() {
    let mut project = Project::new();
    let without = project.read(BASE);
    project.edit("template.yaml", "Default: all", "Default: tic-tac-toe,memory");
    assert!(project.refusal().contains("does not hold memory. Add it to the features"));
    project.edit("template.yaml", "tic-tac-toe,memory", "tic-tac-toe");

    project.build = App::new::<With<Memory>>;
    let added = refresh(&project.app(), &project.folder).unwrap();

    assert_eq!((&*added.games, added.conflicts), ("memory,tic-tac-toe", 0));
    assert!(project.read(BASE) == Project::of::<With<Memory>>(&["--with", "memory"]).read(BASE));
    assert_eq!(games_on(&project.start().await.unwrap()).await, json!(["memory", "tic-tac-toe"]));

    project.build = App::new::<With<()>>;
    assert!(project.refusal().contains("take MemoryTable out of the stack"));
    let with = project.read("template.yaml");
    fs::write(project.folder.join("template.yaml"), "").unwrap();
    assert!(project.refusal().contains("take MemoryTable out of the stack"));
    fs::write(project.folder.join("template.yaml"), with).unwrap();
    let base = project.read(BASE);
    fs::remove_file(project.folder.join(BASE)).unwrap();
    assert!(project.refusal().contains("to get a new one. That would take MemoryTable out"));
    fs::write(project.folder.join(BASE), base).unwrap();
    let dropped = refresh_dropping_tables(&project.app(), &project.folder).unwrap();
    assert_eq!((&*dropped.games, dropped.conflicts), ("tic-tac-toe", 0));
    assert_eq!(dropped.dropped_tables, ["MemoryTable"]);
    assert!(project.read(BASE) == without);
}

#[test]
fn a_function_must_be_declared_or_written_into_the_template() {
    struct Undeclared;
    impl Areas for Undeclared {
        const ALL: &'static [Area] =
            &[Area::EMPTY
                .functions(&[Function { name: "own", handler: Handler::Http(Routes::new) }])];
    }
    let mut project = Project::new();
    project.build = App::new::<With<Undeclared>>;

    assert!(project.refusal().contains("nothing would deploy the function `own`"));
    let by_hand =
        "\nResources:\n  Own: {Type: AWS::Serverless::Function, Properties: {Handler: own}}\n";
    project.edit("template.yaml", "\nResources:\n", by_hand);
    check(&project.app(), &project.folder).unwrap();
}

#[test]
fn every_function_is_in_one_binary_that_has_no_local_host() {
    let project = Project::of::<With<()>>(&["--with", "all"]);
    let optional = [("ScoreFeedUrl", "http://127.0.0.1:1"), ("FcmCredentialsArn", "key.json")];
    let functions = |template: &str| -> Vec<_> {
        let stack = Stack::parse(template, &optional.map(|(name, it)| (name.into(), it.into())));
        stack.unwrap().functions.into_iter().map(|it| (it.logical_id, it.binary)).collect()
    };
    let template = project.read("template.yaml");

    let tree = project.cargo(&["tree", "--locked", "--prefix=none", "--package=my_game-lambda"]);

    assert_eq!(functions(&template), functions(TEMPLATE));
    assert_eq!(template.matches("{Binary: bootstrap}").count(), functions(TEMPLATE).len());
    assert!(template.contains("\n    CodeUri: lambda\n"));
    let crates: BTreeSet<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains("parlor-functions"));
    assert!(!crates.contains("parlor") && !crates.contains("rusqlite"), "{crates:?}");
}

#[test]
fn a_project_has_parlors_versions_and_profiles() {
    let project = Project::of::<With<()>>(&["--with", "all"]);
    let checksums = |lock: &str| -> BTreeSet<String> {
        lock.lines().filter(|line| line.starts_with("checksum")).map(Into::into).collect()
    };
    let own = checksums(&project.read("Cargo.lock"));
    let release = |manifest: &str| manifest.split_once("[profile.release]").unwrap().1.to_owned();

    assert!(own.len() > 100 && own.is_subset(&checksums(include_str!("../../../Cargo.lock"))));
    let parlors = release(include_str!("../../../Cargo.toml"));
    assert_eq!(release(&project.read("Cargo.toml")), parlors + "rules.opt-level = 3\n");
    assert!(!project.read("Cargo.toml").contains("proptest"), "Cargo would warn of it");
    assert!(project.read("samconfig.toml").contains("stack_name = \"my-game\""));
}

#[test]
fn a_bad_request_says_why_and_leaves_nothing_behind() {
    let parent = tempfile::tempdir().unwrap();
    fs::create_dir(parent.path().join("taken")).unwrap();
    fs::write(parent.path().join("taken/notes.txt"), "Mine").unwrap();

    for (arguments, why) in [
        (&["my game"][..], "cannot be called \"my game\""),
        (&["2048"], "Use a letter"),
        (&["échecs"], "Use a letter"),
        (&[&*"a".repeat(41)], "up to 40"),
        (&[".."], "does not end in a name"),
        (&["Bootstrap"], "reserves"),
        (&["serde"], "a crate of that name"),
        (&["taken"], "taken already exists"),
        (&["nowhere/game"], "cannot make the folder nowhere/game"),
        (&["game", "--parlor", "nowhere"], "a git URL or a folder, and not nowhere"),
        (&["game", "--parlor", "taken"], "taken is not a checkout of Parlor"),
        (&["game", "--parlor", "file:///nowhere/parlor"], "Check --parlor"),
        (&["game", "--with", "chess"], "\"chess\" is no game. Choose from: four-in-a-row,"),
    ] {
        let refused = new(parent.path(), arguments);

        let said = String::from_utf8_lossy(&refused.stderr);
        assert!(refused.status.code() == Some(1) && said.contains(why), "{arguments:?}: {said}");
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 1, "{arguments:?}");
    }
    assert_eq!(fs::read_dir(parent.path().join("taken")).unwrap().count(), 1);
}

#[tokio::test]
async fn an_upgrade_is_noticed_and_merged_with_what_the_developer_added_and_chose() {
    let project = Project::of::<With<Squares>>(&["--with", "squares"]);
    let add = |project: &Project| {
        let topic = "\nResources:\n  Mine:\n    Type: AWS::SNS::Topic # Ours\n";
        project.edit("template.yaml", "\nResources:\n", topic);
        project.edit("template.yaml", "MemorySize: 128", "MemorySize: 256");
    };
    let today = Project::of::<With<Squares>>(&["--with", "squares"]);
    add(&today);
    project.backdate("Path: /api/play/join", "Path: /api/play/enter");
    add(&project);
    project.edit("template.yaml", "\n", "\r\n");

    let refusal = project.start().await.err().expect("it started").to_string();
    check(&project.app(), &project.folder).unwrap_err();
    let refreshed = refresh(&project.app(), &project.folder).unwrap();

    assert!(refusal.contains("out of date") && refusal.contains("cargo run -- template"));
    assert_eq!((refreshed.changed, refreshed.conflicts), (vec!["template.yaml", BASE], 0));
    assert!(project.read("template.yaml") == today.read("template.yaml"));
    check(&project.app(), &project.folder).unwrap();
}

#[test]
fn a_new_project_fits_a_new_account_and_names_its_processor_once() {
    let project = Project::of::<With<Squares>>(&["--with", "squares"]);

    let template = project.read("template.yaml");

    super::template::assert_fits_a_new_account(&template);
    assert_eq!(
        Vec::from_iter(template.lines().filter(|it| it.contains("Architecture"))),
        ["    Architectures: [arm64]"]
    );
    assert!(!project.read("samconfig.toml").contains("Architecture="));
}

#[test]
fn a_renamed_game_is_switched_on_in_place_of_the_old_one() {
    let project = Project::of::<With<Memory>>(&["--with", "memory"]);
    project.edit("template.yaml", "Default: all", "Default: tic-tac-toe,memory");
    project.backdate("tic-tac-toe", "noughts");
    project.edit("samconfig.toml", "=all", "=noughts,memory");

    let refreshed = refresh(&project.app(), &project.folder).unwrap();

    assert_eq!((&*refreshed.games, refreshed.conflicts), ("tic-tac-toe,memory", 0));
    for file in ["template.yaml", BASE, "samconfig.toml"] {
        assert!(!project.read(file).contains("noughts"), "{file}");
    }
}

#[tokio::test]
async fn where_both_changed_a_line_both_are_kept_until_the_developer_chooses() {
    let project = Project::new();
    project.backdate("MemorySize: 128", "MemorySize: 192");
    project.edit("template.yaml", "MemorySize: 192", "MemorySize: 512");

    let refreshed = refresh(&project.app(), &project.folder).unwrap();

    assert_eq!((&*refreshed.games, refreshed.conflicts), ("all", 1));
    assert!(project.refusal().contains("has conflicts"));
    assert!(project.start().await.err().expect("it started").to_string().contains("has conflicts"));
    let marked = "<<<<<<< ours\n    MemorySize: 512\n||||||| original\n    MemorySize: 192\n\
                  =======\n    MemorySize: 128\n>>>>>>> theirs\n";
    project.edit("template.yaml", marked, "    MemorySize: 512\n");
    check(&project.app(), &project.folder).unwrap();
}

#[test]
fn a_template_that_cannot_be_merged_is_left_alone() {
    let project = Project::new();
    let original = project.read("template.yaml");
    let by_parlor = refresh(&built_in_app(), &project.folder).unwrap_err().to_string();
    assert!(by_parlor.contains("does not know your games"), "{by_parlor}");

    project.edit("template.yaml", "Default: all", "Default: sudko");
    assert!(project.refusal().contains("\"sudko\" is no game"));
    project.backdate("MemorySize: 128", "MemorySize: 192");
    fs::remove_file(project.folder.join(BASE)).unwrap();
    assert!(project.refusal().contains(".parlor-template.yaml is missing"));
    project.edit("template.yaml", "# parlor-stamp: ", "# ");
    assert!(project.refusal().contains("lacks its line"));

    fs::write(project.folder.join("template.yaml"), "").unwrap();
    refresh(&project.app(), &project.folder).unwrap();
    assert!(project.read("template.yaml") == original && project.read(BASE) == original);
}

/// Its whole programs are doctests of `parlor-games`.
#[test]
fn every_excerpt_in_the_guide_is_from_code_that_is_compiled() {
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let sources = unindented(concat!(
        include_str!("../../../games/examples/draw_offer.rs"),
        include_str!("../../../games/examples/lowest.rs"),
        include_str!("../../../games/src/spades.rs"),
        include_str!("../../../infra/cli/starter/src/lib.rs"),
        include_str!("../../../infra/cli/starter/rules/src/tic_tac_toe.rs"),
        include_str!("../../../docs/examples/high_roll.rs"),
    ));
    let guide = unindented(concat!(
        include_str!("../../../docs/your-game.md"),
        include_str!("../../../docs/your-area.md"),
    ));
    let excerpts: Vec<_> = guide.split("```rust,ignore\n").skip(1).collect();

    assert!(!excerpts.is_empty());
    for excerpt in excerpts.iter().flat_map(|it| it.split_once("\n```").unwrap().0.split("\n\n")) {
        assert!(sources.contains(excerpt), "no source has:\n{excerpt}");
    }
}

#[test]
fn a_new_project_has_types_for_its_game_at_once() {
    let app = App::new::<With<()>>("");
    let games = app.game_schemas().map(|(game, schemas)| (game.id, schemas.unwrap()));

    let module = parlor::typescript::declarations(&games.collect::<Vec<_>>());

    assert!(module.contains("export type TicTacToeAction = { cell: number };"), "{module}");
    assert!(module.contains("  cells: (number | null)[];"), "{module}");
}

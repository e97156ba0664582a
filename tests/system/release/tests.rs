use std::{fs, io::Write, path::Path};

use clap::Arg;
use serde_json::{Value, json};

use super::{
    compatibility::{breaks, excuse},
    files,
    listing::{self, Listing},
    root,
    sources::Sources,
    surface::surface,
};

const ADJUST: &str = "/paths/~1api~1admin~1users~1{uid}~1adjustments/post";
const PRACTISE: &str = "/paths/~1api~1sudoku~1practice/post";
const WALLET: &str = "/paths/~1api~1me~1wallet/get";
const GAME: &str = "/paths/~1api~1games~1{id}/get";
const REQUEST: &str = "/requestBody/content/application~1json/schema";
const RESPONSE: &str = "/responses/200/content/application~1json/schema";

/// What a release offered, less what has been changed on purpose since.
fn promised(file: &Path) -> Listing {
    let mut released = listing::parse(&fs::read_to_string(file).unwrap());
    let changelog = fs::read_to_string(root().join("CHANGELOG.md")).unwrap_or_default();
    excuse(&mut released, &listing::parse(include_str!("changed.txt")), &changelog);
    released
}

#[tokio::test]
async fn all_that_was_released_is_still_there() {
    let mut releases = files(&root().join("tests/released"));
    releases.retain(|file| file.extension().is_some_and(|it| it == "txt"));
    assert!(releases.len() >= 2);
    let today = surface(&Sources::gather().await);
    for file in releases {
        let broken = breaks(&promised(&file), &today);

        assert!(broken.is_empty(), "{} is broken:\n{}", file.display(), broken.join("\n"));
    }
}

#[tokio::test]
#[ignore = "writes tests/released/$PARLOR_RELEASE.txt"]
async fn list_a_release() {
    let version = std::env::var("PARLOR_RELEASE").expect("PARLOR_RELEASE is a version");
    let today = surface(&Sources::gather().await);
    let text = listing::print(&today);
    assert_eq!(listing::parse(&text), today);

    let file = fs::File::create_new(root().join(format!("tests/released/{version}.txt")));
    file.unwrap().write_all(text.as_bytes()).unwrap();
}

#[test]
fn a_change_is_excused_only_if_it_is_listed_and_the_changelog_names_it() {
    let template = |line: &str| listing::parse(&format!("# the template takes\n{line}"));
    let found = |changelog, today| {
        let mut released = template("Mode =a =b @default=a");
        excuse(&mut released, &template("Mode @default=a"), changelog);
        breaks(&released, &template(today)).join("\n")
    };

    assert_eq!(found("`Mode` is now b.", "Mode =a =b @default=b"), "");
    assert!(found("`Modes` are new.", "Mode =a =b @default=b").ends_with("has lost @default=a"));
    assert!(found("`Mode` is now b.", "Mode =b @default=b").ends_with("has lost =a"));
}

/// Today's sources, to be changed and held against the first release.
struct Trial {
    released: Listing,
    today: Sources,
}

impl Trial {
    async fn new() -> Self {
        let released = promised(&root().join("tests/released/0.1.0.txt"));
        Self { today: Sources::gather().await, released }
    }

    fn breaks(&self, change: impl FnOnce(&mut Sources)) -> String {
        let mut changed = self.today.clone();
        change(&mut changed);
        breaks(&self.released, &surface(&changed)).join("\n")
    }

    #[track_caller]
    fn catches(&self, expected: &str, change: impl FnOnce(&mut Sources)) {
        let found = self.breaks(change);
        assert!(found.contains(expected), "expected {expected:?}, and found {found:?}");
    }
}

/// Sets the field at a JSON pointer, or removes it if `value` is null.
#[track_caller]
fn set(document: &mut Value, pointer: &str, value: Value) {
    let (parent, name) = pointer.rsplit_once('/').unwrap();
    let fields = document.pointer_mut(parent).expect(pointer).as_object_mut().unwrap();
    if value.is_null() {
        fields.remove(name).expect(pointer);
    } else {
        fields.insert(name.to_owned(), value);
    }
}

#[tokio::test]
async fn each_kind_of_break_in_a_route_is_caught() {
    let trial = Trial::new().await;
    let (adjust, practise) = (format!("{ADJUST}{REQUEST}"), format!("{PRACTISE}{REQUEST}"));
    let (wallet, game) = (format!("{WALLET}{RESPONSE}"), format!("{GAME}{RESPONSE}"));
    let error = format!("{WALLET}/responses/400/content/application~1json/schema");
    let query = json!([{"name": "v", "in": "query", "required": true}]);

    #[rustfmt::skip]
    let cases = [
        (WALLET, "", json!(null), "GET /api/me/wallet takes: is gone"),
        ("/paths/~1health/get", "/security", json!(null), "token now demands required"),
        ("/paths/~1api~1games/get", "/parameters", json!([]), "query:status is gone"),
        (WALLET, "/parameters", query, "query:v is new and required"),
        (WALLET, "/responses/200", json!(null), "wallet gives 200: is gone"),
        (&adjust, "/properties/reference", json!(null), "body.reference is gone"),
        (&adjust, "/properties/amountCents/type", json!("string"), "amountCents takes fewer types"),
        (&adjust, "/properties/amountCents/maximum", json!(5), "now demands maximum:5"),
        (&adjust, "/properties/reference/enum", json!(["a"]), "reference now demands =a"),
        (&practise, "/required", json!(["personality"]), "personality now demands required"),
        (&practise, "/properties/difficulty/enum", json!(["easy"]), "difficulty has lost =expert"),
        (&wallet, "/properties/balanceCents", json!(null), "body.balanceCents is gone"),
        (&wallet, "/properties/balanceCents/type", json!("number"), "may have a new type"),
        (&wallet, "/properties/balanceCents/type", json!(["integer", "null"]), "may have a new type"),
        (&wallet, "/required", json!([]), "balanceCents may now be absent"),
        (&game, "/properties/status/enum", json!(["live"]), "status has lost =cancelled"),
        (&game, "/properties/status/enum", json!(null), "status may now have any value"),
        (&error, "/allOf/0/properties/message/type", json!("object"), "an error: body.message may have"),
    ];
    for (place, field, value, expected) in cases {
        trial.catches(expected, |it| set(&mut it.openapi, &format!("{place}{field}"), value));
    }
    trial.catches("body.note is new and required", |it| {
        set(&mut it.openapi, &format!("{adjust}/properties/note"), json!({"type": "string"}));
        set(&mut it.openapi, &format!("{adjust}/required"), json!(["note"]));
    });
}

#[tokio::test]
async fn each_kind_of_break_in_the_template_is_caught() {
    let trial = Trial::new().await;
    #[rustfmt::skip]
    let cases = [
        ("/Parameters/PublicUrl", json!(null), "PublicUrl is gone"),
        ("/Parameters/Tracing/Default", json!("Active"), "Tracing has lost @default=PassThrough"),
        ("/Parameters/Tracing/AllowedValues", json!(["PassThrough"]), "Tracing has lost =Active"),
        ("/Parameters/ApiRateLimit/MinValue", json!(1), "ApiRateLimit now demands minimum:1"),
        ("/Parameters/Novel", json!({"Type": "String"}), "Novel is new and required"),
        ("/Outputs/BusName", json!(null), "BusName is gone"),
        ("/Outputs/ApiUrl/Condition", json!("HasDomain"), "ApiUrl may now be absent"),
        ("/Resources/WalletsTable", json!(null), "WalletsTable is gone"),
        ("/Resources/SudokuTable/Condition", json!("HasDomain"), "SudokuTable may now be absent"),
    ];
    for (pointer, value, expected) in cases {
        trial.catches(expected, |it| set(&mut it.template, pointer, value));
    }
}

#[tokio::test]
async fn each_kind_of_break_in_a_message_a_flag_or_an_export_is_caught() {
    let trial = Trial::new().await;
    #[rustfmt::skip]
    let cases = [
        ("/event game.disputed gives", json!(null), "event game.disputed gives: is gone"),
        ("/event board.paid gives/credits/0/uid", json!(null), "body.credits[].uid is gone"),
        ("/event board.paid gives/square", json!(74), "body.square may have a new type"),
        ("/socket message puzzle gives/state", json!(null), "puzzle gives: body.state is gone"),
    ];
    for (pointer, value, expected) in cases {
        trial.catches(expected, |it| set(&mut it.samples, pointer, value));
    }

    let data = |change: fn(Arg) -> Arg| {
        move |it: &mut Sources| it.command = it.command.clone().mut_arg("data", change)
    };
    trial.catches("parlor takes: --data is gone", data(|flag| flag.long("folder")));
    trial.catches("--data has lost @default=.parlor", data(|flag| flag.default_value("x")));
    trial.catches("--data now demands required", data(|flag| flag.required(true)));
    trial.catches("parlor audit takes: is gone", |it| {
        it.command = it.command.clone().mut_subcommand("audit", |audit| audit.name("check"));
    });

    trial.catches("verifyDraw is gone", |it| it.client = it.client.replace("verifyDraw", "check"));
}

#[tokio::test]
async fn an_addition_is_no_break() {
    let found = Trial::new().await.breaks(|it| {
        let extra = json!({"type": "object", "required": ["a"], "properties": {"a": {}}});
        let mut api = |pointer: String, value| set(&mut it.openapi, &pointer, value);
        api("/paths/novel".to_owned(), json!({"get": {}}));
        api(format!("{ADJUST}{REQUEST}/properties/extra"), extra.clone());
        api(format!("{ADJUST}{REQUEST}/properties/amountCents/type"), json!("number"));
        api(format!("{ADJUST}{REQUEST}/required"), json!([]));
        api(format!("{PRACTISE}{REQUEST}/properties/difficulty/enum"), json!(null));
        api(format!("{WALLET}{RESPONSE}/properties/extra"), extra);
        set(&mut it.template, "/Parameters/Novel", json!({"Type": "String", "Default": ""}));
        set(&mut it.template, "/Parameters/ApiRateLimit/MinValue", json!(-1));
        set(&mut it.samples, "/event board.paid gives/extra", json!(1));
        it.command = it.command.clone().arg(Arg::new("novel").long("novel"));
    });

    assert_eq!(found, "");
}

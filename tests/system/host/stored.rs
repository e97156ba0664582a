//! Data that a release stored must open in every later one. Each file in `tests/stored` is a small
//! world, frozen: its items, and what the API showed of them. Files are added and never changed.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use chrono::TimeDelta;
use parlor::client::Client;
use parlor_platform::{Time, tokens::Audience};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::world::{self, Cast, TABLES};
use crate::app::TestApp;

#[derive(Serialize, Deserialize)]
struct Sample {
    now: Time,
    cast: Cast,
    /// By uid, then by path.
    views: BTreeMap<String, BTreeMap<String, Value>>,
    /// By table, in DynamoDB's JSON.
    items: BTreeMap<String, Vec<Value>>,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut all: Vec<_> =
        entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect();
    all.sort();
    all
}

fn samples() -> Vec<Sample> {
    let samples: Vec<Sample> = files(&root().join("tests/stored"))
        .iter()
        .map(|file| serde_json::from_slice(&fs::read(file).unwrap()).unwrap())
        .collect();
    assert!(!samples.is_empty());
    samples
}

async fn signed_in(app: &TestApp, uid: &str) -> Client {
    let (token, _) =
        app.context().sign_token(uid, Audience::Player, TimeDelta::hours(1)).await.unwrap();
    app.anonymous().with_token(&token)
}

async fn items(app: &TestApp) -> BTreeMap<String, Vec<Value>> {
    let mut tables = BTreeMap::new();
    for table in TABLES {
        let items =
            app.host.dynamodb().scan().table_name(table).send().await.unwrap().items.unwrap();
        let mut items: Vec<Value> =
            items.into_iter().map(|item| json!(serde_dynamo::Item::from(item))).collect();
        items.sort_by_key(|item| format!("{} {}", item["pk"], item["sk"]));
        tables.insert(table.to_owned(), items);
    }
    tables
}

/// Every attribute's path and type, under its item's kind and format.
fn shapes(tables: &BTreeMap<String, Vec<Value>>) -> BTreeSet<String> {
    fn walk(path: String, value: &Value, found: &mut BTreeSet<String>) {
        match value {
            Value::Object(fields) => {
                fields.iter().for_each(|(name, value)| walk(format!("{path}.{name}"), value, found))
            }
            Value::Array(list) => list.iter().for_each(|value| walk(path.clone(), value, found)),
            _ => drop(found.insert(path)),
        }
    }
    let mut found = BTreeSet::new();
    for item in tables.values().flatten() {
        let (kind, format) =
            (item["kind"]["S"].as_str().unwrap(), item["format"]["N"].as_str().unwrap());
        walk(format!("{kind} {format} "), item, &mut found);
    }
    found
}

/// A later release may show more, but nothing less and nothing else.
#[track_caller]
fn assert_shows(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => fields
            .iter()
            .for_each(|(name, then)| assert_shows(&now[name], then, &format!("{place}.{name}"))),
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_shows(now, then, place))
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[tokio::test]
async fn every_frozen_world_opens_whole_and_plays_on() {
    for sample in samples() {
        let app = world::app(2).await;
        app.skip(sample.now - app.now()).await;
        for (table, items) in sample.items {
            let items = items
                .into_iter()
                .map(|item| serde_json::from_value::<serde_dynamo::Item>(item).unwrap().into());
            app.host.load(&table, items.collect()).await.unwrap();
        }

        for (uid, views) in &sample.views {
            let player = signed_in(&app, uid).await;
            for (path, then) in views {
                assert_shows(&player.get(path).await.ok(), then, path);
            }
        }
        let [ann, bob, cy] =
            futures::future::join_all(sample.cast.uids.iter().map(|uid| signed_in(&app, uid)))
                .await
                .try_into()
                .ok()
                .unwrap();
        world::play_on(&app, &sample.cast, [ann, bob, cy]).await;
    }
}

/// With `PARLOR_FREEZE=NAME` set, this writes `tests/stored/NAME.json` first.
#[tokio::test]
async fn what_is_written_today_has_the_shape_of_the_newest_frozen_world() {
    let app = world::app(1).await;
    let cast = world::build(&app).await;
    let items = items(&app).await;
    let today = shapes(&items);
    if let Ok(name) = std::env::var("PARLOR_FREEZE") {
        let mut views = BTreeMap::<String, BTreeMap<_, _>>::new();
        for (uid, path) in world::views(&cast) {
            let view = signed_in(&app, uid).await.get(&path).await.ok();
            views.entry(uid.clone()).or_default().insert(path, view);
        }
        let file = fs::File::create_new(root().join(format!("tests/stored/{name}.json"))).unwrap();
        serde_json::to_writer_pretty(file, &Sample { now: app.now(), cast, views, items }).unwrap();
    }

    let frozen = shapes(&samples().pop().unwrap().items);

    let changed: Vec<_> = today.symmetric_difference(&frozen).collect();
    assert!(
        changed.is_empty(),
        "a stored shape changed, so freeze a new world as docs/architecture.md says: {changed:#?}"
    );
}

#[test]
fn the_newest_frozen_world_has_every_kind_of_item() {
    let source: String = files(&root().join("functions/src"))
        .iter()
        .map(|file| fs::read_to_string(file).unwrap())
        .collect();
    let mut declared: Vec<&str> = source
        .split("const KIND: &'static str = \"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap())
        .collect();
    declared.sort();

    let sample = samples().pop().unwrap();
    let frozen: BTreeSet<&str> =
        sample.items.values().flatten().map(|item| item["kind"]["S"].as_str().unwrap()).collect();

    assert_eq!(Vec::from_iter(frozen), declared);
}

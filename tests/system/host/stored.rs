//! Data that a release stored must open in every later one. Each file in `tests/stored` is a small
//! world, frozen: its items, and what the API showed of them. Files are added and never changed.
//!
//! To freeze one more, write a [`World`] that makes only what is new, add it to [`WORLDS`], and run
//! `PARLOR_FREEZE=0003 cargo test --workspace freeze_a_world -- --ignored`.

use std::collections::{BTreeMap, BTreeSet};

use futures::{FutureExt, future::LocalBoxFuture};
use parlor::template::TEMPLATE;
use parlor_functions::{App, areas::BuiltIn};
use serde_json::Value;

use super::worlds::{
    acquainted::Acquainted,
    amends::Amends,
    banned::Banned,
    bookkeeping::Bookkeeping,
    checked::Checked,
    every_kind::EveryKind,
    every_variant::EveryVariant,
    frozen::Frozen,
    gathering::Gathering,
    hosted::Hosted,
    imported::Imported,
    judged::Judged,
    later_news::LaterNews,
    limited::Limited,
    limited_news::LimitedNews,
    moderated::Moderated,
    named::Named,
    open_logs::OpenLogs,
    overdue_pools::OverduePools,
    phones::Phones,
    pools::Pools,
    put_out::PutOut,
    released_squares::ReleasedSquares,
    reminded::Reminded,
    reports_on_hold::ReportsOnHold,
    resolved::Resolved,
    tables::Tables,
    ways_in::WaysIn,
    world::{World, signed_in},
};

const WORLDS: &[Story] = &[
    Story::of::<EveryKind>("0001"),
    Story::of::<EveryVariant>("0002"),
    Story::of::<ReportsOnHold>("0003"),
    Story::of::<Bookkeeping>("0004"),
    Story::of::<LaterNews>("0005"),
    Story::of::<Moderated>("0006"),
    Story::of::<Amends>("0007"),
    Story::of::<Phones>("0008"),
    Story::of::<Imported>("0009"),
    Story::of::<Named>("0010"),
    Story::of::<Hosted>("0011"),
    Story::of::<Pools>("0012"),
    Story::of::<Checked>("0013"),
    Story::of::<OverduePools>("0014"),
    Story::of::<Resolved>("0015"),
    Story::of::<LimitedNews>("0016"),
    Story::of::<Limited>("0017"),
    Story::of::<Judged>("0018"),
    Story::of::<Reminded>("0019"),
    Story::of::<Banned>("0020"),
    Story::of::<ReleasedSquares>("0021"),
    Story::of::<OpenLogs>("0023"),
    Story::of::<PutOut>("0024"),
    Story::of::<Acquainted>("0025"),
    Story::of::<WaysIn>("0026"),
    Story::of::<Tables>("0027"),
    Story::of::<Gathering>("0028"),
];

/// A file's name, and the [`World`] that it was frozen from.
struct Story {
    name: &'static str,
    build: fn() -> LocalBoxFuture<'static, Frozen>,
    reopen: fn(Frozen) -> LocalBoxFuture<'static, ()>,
}

impl Story {
    const fn of<W: World>(name: &'static str) -> Self {
        Self {
            name,
            build: || Frozen::build::<W>().boxed_local(),
            reopen: |frozen| reopen::<W>(frozen).boxed_local(),
        }
    }

    fn named(name: &str) -> &'static Self {
        let story = WORLDS.iter().find(|story| story.name == name);
        story.unwrap_or_else(|| panic!("WORLDS has no world {name}"))
    }
}

async fn reopen<W: World>(frozen: Frozen) {
    let app = frozen.open::<W>().await;
    for (uid, views) in &frozen.views {
        let player = signed_in(&app, uid).await;
        for (path, then) in views {
            assert_shows(&player.get(path).await.ok(), then, path);
        }
    }
    serde_json::from_value::<W>(frozen.cast).unwrap().play_on(&app).await;
}

/// A later release may show more, but nothing less and nothing else.
#[track_caller]
fn assert_shows(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (name, then) in then {
                let place = format!("{place}.{name}");
                assert_shows(
                    now.get(name).unwrap_or_else(|| panic!("{place} is gone")),
                    then,
                    &place,
                );
            }
        }
        // Release 0.2.0 left those who are due money back off the end of a pool's `people`.
        (Value::Array(now), Value::Array(then))
            if now.len() == then.len()
                || (place.ends_with(".people") && now.len() > then.len()) =>
        {
            now.iter().zip(then).for_each(|(now, then)| assert_shows(now, then, place))
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

/// An attribute's path and type, after its item's kind and format.
type Shape = (String, u32, String);

fn shapes(items: &[Value]) -> BTreeSet<Shape> {
    fn paths(path: &str, value: &Value) -> Vec<String> {
        match value {
            Value::Object(fields) => {
                fields.iter().flat_map(|(name, it)| paths(&format!("{path}.{name}"), it)).collect()
            }
            Value::Array(list) => list.iter().flat_map(|value| paths(path, value)).collect(),
            _ => vec![path.to_owned()],
        }
    }
    let mut found = BTreeSet::new();
    for item in items {
        let kind = item["kind"]["S"].as_str().unwrap();
        let format = item["format"]["N"].as_str().unwrap().parse().unwrap();
        found.extend(paths("", item).into_iter().map(|path| (kind.to_owned(), format, path)));
    }
    found
}

#[tokio::test]
async fn every_frozen_world_opens_whole_and_plays_on() {
    let files = Frozen::all();
    assert_eq!(Vec::from_iter(files.keys()), Vec::from_iter(WORLDS.iter().map(|it| it.name)));
    for (name, frozen) in files {
        println!("tests/stored/{name}.json");
        (Story::named(&name).reopen)(frozen).await;
    }
}

#[tokio::test]
async fn a_search_that_release_0_2_0_left_waiting_is_picked() {
    let app = Frozen::all()["0011"].open::<Hosted>().await;
    let request = serde_json::json!({"seats": 2, "hold": false});

    let found = app.guest().await.post("/api/play/goofspiel/queue", request).await.ok();

    assert!(found["matchId"].is_string(), "{found}");
}

#[tokio::test]
async fn what_is_written_today_has_the_shapes_that_are_frozen() {
    let mut items = Vec::new();
    for story in WORLDS {
        items.extend((story.build)().await.items.into_values().flatten());
    }
    let (today, frozen) = (shapes(&items), shapes(&Frozen::all_items()));

    // The set is sorted, so each kind's last format wins. Older ones need only be read.
    let newest: BTreeMap<_, _> = frozen.iter().map(|(kind, format, _)| (kind, format)).collect();
    let added: Vec<_> = today.difference(&frozen).collect();
    // Release 0.2.0 stored a turn's ring without its tag.
    let has_moved = |(kind, format, path): &Shape| {
        kind == "ring" && today.contains(&("taggedRing".to_owned(), *format, path.clone()))
    };
    let dropped = frozen.difference(&today).filter(|(kind, format, _)| newest[kind] == format);
    let dropped: Vec<_> = dropped.filter(|shape| !has_moved(shape)).collect();

    assert!(
        added.is_empty() && dropped.is_empty(),
        "a stored shape changed, so freeze a new world as CONTRIBUTING.md says.\n\
         Added: {added:#?}\nDropped: {dropped:#?}"
    );
}

#[tokio::test]
#[ignore = "writes tests/stored/$PARLOR_FREEZE.json"]
async fn freeze_a_world() {
    let name = std::env::var("PARLOR_FREEZE").expect("PARLOR_FREEZE names one of WORLDS");
    (Story::named(&name).build)().await.save(&name);
}

/// The host lets a function write no other kind, so the list cannot leave one out.
#[test]
fn the_frozen_worlds_have_every_format_of_every_kind_of_item() {
    let kinds = App::new::<BuiltIn>(TEMPLATE).kinds().collect::<Vec<_>>();
    let formats = kinds
        .iter()
        .flat_map(|kind| (1..=kind.format).map(|format| (kind.name.to_owned(), format)));

    let frozen = shapes(&Frozen::all_items()).into_iter().map(|(kind, format, _)| (kind, format));

    assert_eq!(BTreeSet::from_iter(frozen), BTreeSet::from_iter(formats));
}

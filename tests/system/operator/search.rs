//! Finding a player by name.

use chrono::TimeDelta;
use parlor_core::players::{Profile, leaderboard::table_of};
use parlor_platform::store::encode;
use parlor_rules::PlayerId;
use serde_json::{Value, json};

use super::{column, support, suspend};
use crate::app::TestApp;

async fn found(app: &TestApp, typed: &str) -> Vec<Value> {
    column(&support(app), &format!("/api/admin/users?name={typed}"), "displayName").await
}

fn profile(app: &TestApp, uid: &str, name: &str) -> Profile {
    Profile::new(PlayerId::new(uid), name.to_owned().try_into().unwrap(), app.now())
}

#[tokio::test]
async fn a_search_ignores_case_and_accents_and_follows_renames_and_deletions() {
    let app = TestApp::start().await;
    let (zoe, other) = (app.named("Zoë").await, app.named("ZOE SMITH").await);
    for name in ["Zoey", "Chloé", "李明", "100% #1"] {
        app.named(name).await;
    }

    assert_eq!(found(&app, "zoe").await, ["Zoë", "ZOE SMITH", "Zoey"]);
    assert_eq!(found(&app, "+Z%C3%93E+s").await, ["ZOE SMITH"]);
    assert_eq!(found(&app, "李").await, ["李明"]);
    assert_eq!(found(&app, "100%25+%23").await, ["100% #1"]);
    assert_eq!(found(&app, &zoe.uid).await, ["Zoë"]);
    for nothing in ["oe", "%CC%81", &"z".repeat(3000)] {
        assert!(found(&app, nothing).await.is_empty());
    }

    zoe.patch("/api/me", json!({"displayName": "Chloe"})).await.ok();
    other.delete("/api/me").await.ok();
    suspend(&app, &zoe).await.ok();
    assert_eq!(found(&app, "zoe").await, ["Zoey"]);
    let chloes = support(&app).list("/api/admin/users?name=chloe").await.unwrap();
    let hers = json!({"uid": zoe.uid, "displayName": "Chloe", "isGuest": true, "isSuspended": true, "createdAt": app.now()});
    assert!(chloes.len() == 2 && chloes.contains(&hers), "{chloes:?}");
    for query in ["", "?name=+"] {
        let reply = support(&app).get(&format!("/api/admin/users{query}")).await;
        assert!(reply.refused(400, "INVALID_ARGUMENT").contains("`name`"));
    }
}

#[tokio::test]
async fn the_backfill_lists_what_the_release_before_stored_renamed_and_deleted() {
    let app = TestApp::start().await;
    let renamed = app.named("Before").await;
    let mut items = table_of(&[profile(&app, "gone", "Ghost")], app.now()).unwrap();
    items.retain(|item| item["kind"].as_s().unwrap() != "profile");
    items.push(encode(&profile(&app, "old", "Ångström"), app.now()).unwrap());
    app.host.load("PlayersTable", items).await.unwrap();
    let is_complete =
        async || support(&app).get("/api/admin/users?name=a").await.ok()["complete"].take();

    app.advance(TimeDelta::zero()).await;
    assert_eq!(found(&app, "a").await, ["Ångström"]);
    assert_eq!(is_complete().await, false);
    let during_the_deployment = encode(&profile(&app, &renamed.uid, "After"), app.now()).unwrap();
    app.host.load("PlayersTable", vec![during_the_deployment]).await.unwrap();
    app.advance(TimeDelta::minutes(15)).await;

    assert_eq!(is_complete().await, true);
    assert_eq!(found(&app, "a").await, ["After", "Ångström"]);
    assert!(found(&app, "before").await.is_empty() && found(&app, "ghost").await.is_empty());
}

/// A query reads its page and no more. benches/leaderboard.rs measures 100,000 players.
#[tokio::test]
async fn a_full_page_of_the_longest_names_costs_under_twenty_read_units() {
    let app = TestApp::start().await;
    let name = "😀".repeat(50);
    let crowd: Vec<_> = (0..1000).map(|it| profile(&app, &format!("{it:036}"), &name)).collect();
    app.host.load("PlayersTable", table_of(&crowd, app.now()).unwrap()).await.unwrap();
    let before = app.meter();

    let page = support(&app).get("/api/admin/users?name=😀&limit=100").await.ok();

    let units = app.meter().since(&before).read_units;
    assert!(page["items"][99].is_object() && 0.0 < units && units < 20.0, "{units}");
    assert_eq!(found(&app, "😀").await.len(), 1000);
}

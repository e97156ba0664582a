//! Matches whose logs run to pages, and those that pass a limit.

use parlor::host::Fault;
use parlor_functions::tables::PLAY;
use parlor_platform::store::Item;
use serde_json::{Value, json};

use super::{
    probe::{self, PROBE},
    table::Table,
};
use crate::app::TestApp;

fn saying(nth: usize) -> Value {
    json!({"say": format!("word {nth}")})
}

/// The two seats say the words with these numbers in turn.
async fn say(table: &Table, numbers: std::ops::Range<usize>) {
    for nth in numbers {
        table.act(nth % 2, nth / 2, saying(nth)).await.ok();
    }
}

fn actions(entries: &[Value]) -> Vec<Value> {
    entries.iter().map(|entry| entry["action"].clone()).collect()
}

async fn pages(app: &TestApp) -> Vec<Item> {
    let mut items = app.items(PLAY).await;
    items.retain(|item| item["kind"].as_s().unwrap() == "playLogPage");
    items
}

#[tokio::test]
async fn an_action_is_one_write_unit_and_a_page_three_more() {
    let app = probe::app().await;
    let table = Table::new(&app, PROBE, 2).await;
    app.drain().await;

    for first in [0, 48, 96] {
        let before = app.meter();
        say(&table, first..first + 48).await;
        app.drain().await;
        let used = app.meter().since(&before);
        assert_eq!((used.write_units, used.reads, used.invocations), (51.0, 96, 48));
    }
}

#[tokio::test]
async fn no_page_is_lost_doubled_or_at_odds_with_its_match_under_faults_and_duplicates() {
    for (seed, fault) in [(1, Fault::CutOff), (2, Fault::LostReply)] {
        let app = probe::with_faults(Some(seed)).await;
        app.faults().enable(false);
        let mut table = Table::new(&app, PROBE, 2).await;
        table.players.iter_mut().for_each(|player| player.client = player.retrying());
        app.faults().enable(true);

        for nth in 0..150 {
            if nth % 48 == 47 {
                app.faults().arrange(fault, "play", 0, 1);
            }
            let send = || table.act(nth % 2, nth / 2, saying(nth));
            let (first, duplicate) = tokio::join!(send(), send());
            assert_eq!([&first.ok()["logLength"], &duplicate.ok()["logLength"]], [nth + 1; 2]);
        }
        table.post(0, "resign").await.ok();

        let replay =
            table.players[1].list(&format!("{}/replay?limit=37", table.path)).await.unwrap();
        let said: Vec<_> = (0..150).map(saying).chain([json!(null)]).collect();
        assert_eq!(actions(&replay), said);
        assert!(replay[..150].iter().all(|step| step["state"]["last"] == step["action"]));
        app.faults().enable(false);
        assert_eq!(pages(&app).await.len(), 3);
        assert_eq!(app.operator().list("/api/admin/audit").await.unwrap(), [""; 0]);
    }
}

#[tokio::test]
async fn a_replay_during_the_match_starts_anywhere_and_hides_what_the_caller_could_not_see() {
    let app = probe::app().await;
    let table = Table::new(&app, PROBE, 2).await;
    say(&table, 0..110).await;

    for after in [0, 47, 48, 95, 96, 108] {
        let path = format!("{}/replay?after={after}&limit=2", table.path);
        let items = table.players[after % 2].get(&path).await.ok()["items"].take();
        assert_eq!(items[0]["number"], after + 1);
        assert_eq!(actions(items.as_array().unwrap()), [saying(after), json!(null)]);
    }
    let beyond = table.players[0].get(&format!("{}/replay?after=9999", table.path)).await.ok();
    assert_eq!(json!([beyond["items"], beyond["cursor"]]), json!([[], null]));
    assert_eq!(table.view(0).await["log"][0]["number"], 91);
    let review = app.operator().get(&format!("/api/admin/play/{}/replay", table.id)).await;
    review.refused(400, "FAILED_PRECONDITION");
}

#[tokio::test]
async fn the_audit_finds_a_page_that_is_missing_and_no_replay_passes_over_it() {
    let app = probe::app().await;
    let table = Table::new(&app, PROBE, 2).await;
    say(&table, 0..100).await;
    let mut key = pages(&app).await.swap_remove(0);
    key.retain(|name, _| name == "pk" || name == "sk");

    app.host
        .dynamodb()
        .delete_item()
        .table_name("PlayTable")
        .set_key(Some(key))
        .send()
        .await
        .unwrap();

    assert_eq!(app.operator().list("/api/admin/audit").await.unwrap().len(), 1);
    table.players[0].get(&format!("{}/replay", table.path)).await.refused(500, "INTERNAL");
}

#[tokio::test]
async fn an_export_and_an_operator_get_all_of_a_large_log_in_parts() {
    let app = probe::app().await;
    let players = app.guests(2).await;
    let speech = |nth: usize| json!({"say": format!("{nth}{}", "a".repeat(30_000))});
    let mut ids = Vec::new();
    for _ in 0..2 {
        let table = Table::of(&players, PROBE, json!({})).await;
        for nth in 0..20 {
            table.act(nth % 2, nth / 2, speech(nth)).await.ok();
        }
        table.act(0, 10, json!("win")).await.ok();
        ids.push(table.id);
    }
    let said: Vec<_> = (0..20).map(speech).chain([json!("win")]).collect();

    let export = players[0].get("/api/me/export").await.ok();

    for id in ids {
        let parts =
            export["play"]["matches"].as_array().unwrap().iter().filter(|it| it["matchId"] == id);
        let exported: Vec<_> =
            parts.flat_map(|it| actions(it["log"].as_array().unwrap())).collect();
        let (mut reviewed, mut after) = (Vec::new(), Some(0));
        while let Some(number) = after {
            let part =
                app.operator().get(&format!("/api/admin/play/{id}?after={number}")).await.ok();
            reviewed.extend(actions(part["log"].as_array().unwrap()));
            after = part["moreAfter"].as_u64();
        }
        assert!(exported == said && reviewed == said);
    }
}

#[tokio::test]
async fn a_view_too_large_for_a_socket_is_announced() {
    let app = probe::app().await;
    let table = Table::new(&app, PROBE, 2).await;
    let mut socket = table.players[1].socket().await;

    let answer = table.act(0, 0, json!({"pile": 200})).await.ok();

    let announced = socket.next("play_changed").await;
    assert_eq!(
        json!([announced["matchId"], announced["version"]]),
        json!([table.id, answer["version"]])
    );
    assert_eq!(table.view(1).await["state"], answer["state"]);
}

#[tokio::test]
async fn a_match_that_passes_a_limit_ends_at_once_unrated_and_tells_its_players() {
    let app = probe::app().await;
    let table = Table::ranked([app.guest().await, app.guest().await], PROBE, json!({})).await;
    table.act(0, 0, json!({"say": "a".repeat(33_000)})).await.refused(400, "MATCH_TOO_LARGE");
    table.act(0, 0, json!({"pile": 255})).await.ok();

    let end = table.act(1, 0, json!({"pile": 1})).await.ok();

    let stands = json!([end["status"], end["abandonedFor"], end["rated"], end["result"]]);
    assert_eq!(stands, json!(["abandoned", "too_large", false, null]));
    app.drain().await;
    for player in &table.players {
        assert_eq!(player.notified("play_abandoned").await.len(), 1);
    }
}

/// A match of two as release 0.2.0 stored it, with 2,000 passes: the most that it allowed.
fn stuck_at_the_old_limit(app: &TestApp, table: &Table) -> Item {
    let (now, millis) = (app.now(), app.now().timestamp_millis());
    let player = |seat: usize| json!({"occupant": {"human": table.players[seat].uid}, "name": "P", "rating": 1000, "clockMs": 60_000});
    let mut players = [player(0), player(1)];
    players[0]["turn"] = json!({"since": now, "after": 2000, "isAnnounced": false});
    let log: Vec<_> = (0..2000).map(|nth| json!([nth % 2, "a", millis, r#""pass""#])).collect();
    let item = json!({
        "pk": format!("match#{}", table.id), "sk": "match", "kind": "playMatch", "format": 1,
        "revision": 7, "changedAt": millis, "status": "active",
        "body": {"id": table.id, "match": {
            "game": PROBE, "name": "Probe", "clock": {"perTurn": 60}, "isRanked": false, "seats": 2,
            "players": players, "log": log, "version": 2002, "createdAt": now, "startedAt": now,
            "settings": "{}", "seed": "b7a621e203f3b35e881975d8516b5bba",
            "state": {"version": 1, "json": r#"{"turn":0,"seats":2,"last":"pass"}"#},
        }},
    });
    serde_dynamo::to_item(item).unwrap()
}

#[tokio::test]
async fn a_match_that_was_stuck_at_the_limit_of_the_last_release_plays_on_and_is_replayed_whole() {
    let app = probe::app().await;
    let table = Table::new(&app, PROBE, 2).await;
    app.drain().await;
    app.host.load("PlayTable", vec![stuck_at_the_old_limit(&app, &table)]).await.unwrap();

    assert_eq!(table.act(1, 999, json!("pass")).await.ok()["logLength"], 2000, "a repeat");
    say(&table, 2000..2060).await;

    let replay = table.players[0].list(&format!("{}/replay", table.path)).await.unwrap();
    assert!(replay.iter().map(|step| step["number"].as_u64().unwrap()).eq(1..=2060));
    assert_eq!(replay[2058]["state"]["last"], saying(2058));
    assert_eq!(pages(&app).await.len(), 2);
}

//! Watching a match by its link.

use chrono::TimeDelta;
use serde_json::json;

use super::table::{GOOFSPIEL, SPADES, Table};
use crate::app::TestApp;

#[tokio::test]
async fn a_link_shows_anyone_the_table_and_no_hand_until_a_player_revokes_it() {
    let app = TestApp::start().await;
    let table = Table::new(&app, SPADES, 4).await;
    let link = table.post(0, "spectators").await.ok();
    assert_eq!(table.post(1, "spectators").await.ok(), link);
    assert_eq!(table.view(2).await["spectatorUrl"], link["url"]);
    let path = table.watch_path().await;
    for _ in 0..5 {
        table.take_turn(table.view(0).await["toAct"][0].as_u64().unwrap() as usize).await;
    }

    let seen = app.anonymous().get(&format!("{path}?after=2")).await.ok();

    assert_eq!(
        json!([seen["you"], seen["legalActions"], seen["state"]["hand"]]),
        json!([null, [], []])
    );
    assert_eq!(seen["state"]["trick"], table.view(0).await["state"]["trick"]);
    let replay = app.anonymous().get(&format!("{path}/replay?after=2")).await.ok();
    assert_eq!((&seen["steps"], seen["steps"].as_array().unwrap().len()), (&replay["items"], 3));

    table.players[3].delete(&format!("{}/spectators", table.path)).await.ok();
    assert_ne!(table.watch_path().await, path);
    for wrong in [format!("{path}/replay"), path, format!("/api/play/watch/{}-", table.id)] {
        app.anonymous().get(&wrong).await.refused(404, "NOT_FOUND");
    }
}

#[tokio::test]
async fn a_spectator_gets_no_invite_and_no_sealed_bid_even_after_the_end() {
    let app = TestApp::start().await;
    let table = Table::of(&app.guests(2).await, GOOFSPIEL, json!({"seats": 3})).await;
    let path = table.watch_path().await;
    let lobby = app.anonymous().get(&path).await.ok();
    assert_eq!(json!([lobby["code"], lobby["inviteUrl"]]), json!([null, null]));
    table.post(0, "start").await.ok();
    table.act(0, 0, json!({"card": 13})).await.ok();

    app.skip(TimeDelta::seconds(60)).await;

    let end = app.anonymous().get(&path).await.ok();
    assert_eq!(json!([end["result"]["reason"], end["log"][0]["action"]]), json!(["timeout", null]));
    let review = app.operator().get(&format!("/api/admin/play/{}", table.id)).await.ok();
    assert_eq!(review["spectatorUrl"], json!(null));
}

#[tokio::test]
async fn nobody_can_keep_rewriting_a_match_by_its_link() {
    let app = TestApp::start().await;
    let table = Table::new(&app, GOOFSPIEL, 2).await;
    let revoke = async || table.players[1].delete(&format!("{}/spectators", table.path)).await.ok();
    for _ in 0..10 {
        table.post(1, "spectators").await.ok();
        revoke().await;
    }
    let version = table.view(0).await["version"].take();

    table.post(1, "spectators").await.refused(400, "FAILED_PRECONDITION");

    assert_eq!(revoke().await["version"], version);
}

#[tokio::test]
async fn neither_a_guest_in_the_lobby_nor_someone_who_has_resigned_has_a_say_in_who_watches() {
    let app = TestApp::start().await;
    let table = Table::of(&app.guests(3).await, GOOFSPIEL, json!({"seats": 4})).await;
    table.post(1, "spectators").await.refused(403, "NOT_HOST");
    table.post(0, "start").await.ok();
    table.post(1, "spectators").await.ok();

    table.post(2, "resign").await.ok();

    let revoked = table.players[2].delete(&format!("{}/spectators", table.path)).await;
    revoked.refused(403, "PERMISSION_DENIED");
    table.post(2, "spectators").await.refused(403, "PERMISSION_DENIED");
}

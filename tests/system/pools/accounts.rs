//! Export, deletion, suspension, reports and the console.

use parlor_functions::tables::POOLS;
use serde_json::json;

use super::office::{Office, column, create};
use crate::{
    app::TestApp,
    squares::pool::{GAME, HOLD, Pool as League},
};

#[tokio::test]
async fn an_export_has_a_players_pools_and_an_operator_gets_no_link() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let ann = office.friend(&app, "Ann", [0]).await;
    let (operator, user) = (app.operator(), format!("/api/admin/users/{}", ann.uid));

    let pool = ann.get(&office.path).await.ok();

    assert_eq!(ann.get("/api/me/export").await.ok()["pools"], json!([pool]));
    let secret = &pool["code"].as_str().unwrap()[office.id.len()..];
    for path in [
        format!("{user}/export"),
        format!("{user}/pools"),
        format!("/api/admin/pools/{}", office.id),
    ] {
        let shown = operator.get(&path).await.ok().to_string();
        assert!(shown.contains("Third floor") && !shown.contains(secret), "{path}");
    }
}

#[tokio::test]
async fn a_deleted_player_frees_their_squares_before_the_draw_and_changes_no_number_after_it() {
    let app = TestApp::start().await;
    let (open, drawn) =
        (Office::open(&app, json!({})).await, Office::open(&app, json!({"unsold": "deal"})).await);
    let ann = open.friend(&app, "Annabel", [0]).await;
    drawn.take(&ann, [0]).await.ok();
    drawn.friend(&app, "Bo", [1]).await;
    let before = drawn.draw().await;

    ann.delete("/api/me").await.ok();

    let after = drawn.view().await;
    assert_eq!(open.view().await["people"], json!([]));
    assert_eq!(
        (column(&after, "name"), &after["people"][0]["uid"]),
        (json!(["Former player", "Bo"]), &json!(null))
    );
    assert_eq!(
        (&after["numbers"], column(&after, "squares")),
        (&before["numbers"], column(&before, "squares"))
    );
    let items = app.items(POOLS).await;
    let stored = format!("{items:?}");
    assert_eq!(
        (stored.contains("Annabel"), stored.matches(&ann.uid).count()),
        (false, 1),
        "only the proof has her"
    );
}

#[tokio::test]
async fn a_deleted_hosts_pool_goes_on_only_if_it_needs_no_host() {
    let league = League::start().await;
    let (host, ann) = (league.named("Hana").await, league.guest().await);
    let mut offices = Vec::new();
    for (options, squares) in [
        (json!({"gameId": GAME, "drawWhenFull": true}), 100),
        (json!({"gameId": GAME}), 1),
        (json!({"note": "Pay Hana", "drawWhenFull": true}), 100),
    ] {
        let office = Office::of(&host, &create(&league, &host, options).await.ok());
        office.take(&ann, 0..squares).await.ok();
        offices.push(office);
    }

    host.delete("/api/me").await.ok();
    league.score("final", &[7, 0, 0, 0], &[0, 3, 0, 0]).await;
    league.advance(HOLD).await;

    for (office, status) in offices.iter().zip(["finished", "cancelled", "cancelled"]) {
        let pool = ann.get(&office.path).await.ok();
        assert!(pool["status"] == status && !pool.to_string().contains("Hana"), "{pool}");
    }
}

#[tokio::test]
async fn a_suspended_player_keeps_their_squares_and_takes_no_more() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let ann = office.friend(&app, "Ann", [0]).await;

    app.operator()
        .put(&format!("/api/admin/users/{}/suspension", ann.uid), json!({"reason": "Spam"}))
        .await
        .ok();

    office.take(&ann, [1]).await.refused(403, "SUSPENDED");
    create(&app, &ann, json!({})).await.refused(403, "SUSPENDED");
    assert_eq!(column(&office.view().await, "squares"), json!([1]));
}

#[tokio::test]
async fn a_report_leads_an_operator_to_rename_the_host_or_remove_the_pool() {
    let app = TestApp::start().await;
    let (office, operator) = (Office::open(&app, json!({})).await, app.operator());
    let (ann, host) = (app.guest().await, &office.host);
    office.take(host, [0]).await.ok();
    office.post(host, "report", json!({"uid": ann.uid})).await.refused(400, "INVALID_ARGUMENT");

    office.post(&ann, "report", json!({"category": "name"})).await.ok();

    let report = &operator.list("/api/admin/reports").await.unwrap()[0];
    assert_eq!(
        (&report["matchId"], &report["players"][0]["uid"]),
        (&json!(office.id), &json!(host.uid))
    );
    operator
        .put(&format!("/api/admin/users/{}/name", host.uid), json!({"displayName": "Polite"}))
        .await
        .ok();
    let renamed = office.view().await;
    assert_eq!([&renamed["hostName"], &renamed["squares"][0]["name"]], ["Polite"; 2]);
    for _ in 0..2 {
        operator.delete(&format!("/api/admin/pools/{}", office.id)).await.ok();
    }
    host.get(&office.path).await.refused(404, "NOT_FOUND");
    let log = operator.list("/api/admin/log").await.unwrap();
    assert_eq!(log.iter().filter(|line| line["action"] == "pool.delete").count(), 1);
    host.delete("/api/me").await.ok();
}

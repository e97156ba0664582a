//! A host that throttles as Lambda does.

use std::time::Duration;

use chrono::TimeDelta;
use futures::future::join_all;
use parlor::host::Fault;
use parlor_functions::tables;
use parlor_platform::store::Item;
use serde_json::json;
use tokio::time::sleep;

use crate::{
    app::TestApp,
    play::table::{self, FOUR, GOOFSPIEL},
    sudoku::table::{Searching, patient, private, queued, rated},
};

#[tokio::test]
async fn a_request_that_finds_no_room_gets_the_gateways_503_and_does_nothing() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.named("Bo").await);
    let waiting = queued(&app, &ann, json!({"difficulty": "easy", "allowBot": false})).await;
    app.host.limit_concurrency(1);

    let throttled = bo.patch("/api/me", json!({"displayName": "Cy"})).await;

    assert_eq!(
        (throttled.status, throttled.body),
        (503, json!({"message": "Service Unavailable"}))
    );
    assert_eq!(bo.get("/_local/meter").await.ok()["throttles"], 1);
    app.skip(TimeDelta::seconds(5)).await;
    waiting.answer().await;
    assert_eq!(bo.get("/api/me").await.ok()["displayName"], "Bo");
}

#[tokio::test]
async fn throttled_streams_and_events_are_late_and_never_lost() {
    let app = TestApp::start().await;
    let (host, guest) = private(&app).await;
    app.drain().await;
    let cy = app.guest().await;
    let waiting = queued(&app, &cy, json!({"difficulty": "easy", "allowBot": false})).await;
    host.send("resign").await.ok();
    app.host.limit_concurrency(1);

    app.skip(TimeDelta::seconds(5)).await;
    waiting.answer().await;
    app.drain().await;

    assert_eq!(guest.player.notified("match_finished").await.len(), 1);
    assert_eq!(app.meter().dead_letters, 0);
}

#[tokio::test]
async fn searches_that_hold_no_call_leave_room_for_moves() {
    let app = TestApp::start().await;
    let (host, _) = private(&app).await;
    let crowd = app.guests(4).await;
    app.drain().await;
    app.host.limit_concurrency(1);

    for (player, difficulty) in crowd.iter().zip(["easy", "medium", "hard", "expert"]) {
        let search = json!({"difficulty": difficulty, "waitSeconds": 25, "hold": false});
        assert!(player.call("matchmaking", search).await.ok()["search"].is_object());
    }

    host.fill(1).await;
    assert_eq!(host.player.get("/_local/meter").await.ok()["throttles"], 0);
}

/// Returns once `count` calls have been given leave to wait. No route tells that.
async fn until_waiting(app: &TestApp, count: usize) {
    let is_waiting = |item: &&Item| item["kind"].as_s().unwrap() == "waitingCall";
    for _ in 0..1000 {
        if app.items(tables::PLAYERS).await.iter().filter(is_waiting).count() == count {
            return;
        }
        sleep(Duration::from_millis(10)).await;
    }
    panic!("there are not {count} calls that wait");
}

/// A call that waits, whose guest is too far from any other `nth` to be paired.
async fn holder(app: &TestApp, nth: u32) -> Searching {
    queued(app, &rated(app, 2000 + 700 * nth).await, patient()).await
}

#[tokio::test]
async fn thirty_guests_who_hold_searches_leave_room_for_moves_and_for_honest_searchers() {
    let app = TestApp::start().await;
    let (host, _) = private(&app).await;
    app.drain().await;
    app.host.limit_concurrency(10);
    let mut held = Vec::new();
    for game in [FOUR, GOOFSPIEL] {
        let guest = app.guest().await;
        let long = json!({"waitSeconds": 25, "allowBot": false});
        held.push(tokio::spawn(async move { table::search(&guest, game, long).await }));
    }
    let _third = holder(&app, 0).await;
    until_waiting(&app, 3).await;

    for nth in 1..28 {
        let reply = rated(&app, 2000 + 700 * nth).await.call("matchmaking", patient()).await;
        assert!(reply.refused(429, "RESOURCE_EXHAUSTED").contains("search goes on"));
    }

    for read in join_all((0..7).map(|_| host.player.get("/api/me"))).await {
        read.ok();
    }
    host.fill(1).await;
    let honest = json!({"difficulty": "easy", "hold": false});
    app.guest().await.call("matchmaking", honest.clone()).await.ok();
    assert_eq!(app.guest().await.call("matchmaking", honest).await.ok()["opponentFound"], true);
    assert_eq!(host.player.get("/_local/meter").await.ok()["throttles"], 0);
    assert!(held.iter().all(|call| !call.is_finished()));
}

#[tokio::test]
async fn a_call_that_may_not_wait_gets_its_bot_at_once_or_stays_in_the_queue_for_a_human() {
    let app = TestApp::start().await;
    app.host.limit_concurrency(5);
    let _holder = holder(&app, 0).await;
    until_waiting(&app, 1).await;
    let (ann, bo, cy) = (app.guest().await, app.guest().await, app.guest().await);

    assert_eq!(
        ann.call("matchmaking", json!({"difficulty": "easy"})).await.ok()["aiOpponent"],
        true
    );
    assert!(table::search(&ann, FOUR, json!({})).await.ok()["matchId"].is_string());

    let humans_only = json!({"allowBot": false});
    table::search(&bo, FOUR, humans_only.clone()).await.refused(429, "RESOURCE_EXHAUSTED");
    let met = table::search(&cy, FOUR, humans_only.clone()).await.ok();
    assert!(met["matchId"].is_string());
    assert_eq!(table::search(&bo, FOUR, humans_only).await.ok(), met);
}

#[tokio::test]
async fn a_call_gives_up_its_room_when_it_ends_and_one_that_died_when_its_time_is_up() {
    let app = TestApp::start().await;
    app.host.limit_concurrency(5);
    let (ann, bo) = (app.guest().await, app.guest().await);
    // The first write is the ticket.
    app.faults().arrange(Fault::CutOff, "matchmaking", 1, 1);
    assert_eq!(rated(&app, 100).await.call("matchmaking", patient()).await.status, 503);
    ann.call("matchmaking", patient()).await.refused(429, "RESOURCE_EXHAUSTED");

    app.skip(TimeDelta::seconds(25)).await;

    let call = queued(&app, &ann, patient()).await;
    let id = bo.call("matchmaking", patient()).await.ok()["matchId"].take();
    assert_eq!(call.answer().await["matchId"], id);
    until_waiting(&app, 0).await;
}

#[tokio::test]
async fn an_account_with_a_thousand_lets_dozens_wait_with_nothing_set() {
    let app = TestApp::start().await;
    app.host.limit_concurrency(1000);
    let mut holders = Vec::new();
    for nth in 0..24 {
        holders.push(holder(&app, nth).await);
    }
    until_waiting(&app, 24).await;

    app.skip(TimeDelta::seconds(25)).await;

    for call in holders {
        assert!(call.answer().await["matchId"].is_null());
    }
}

use chrono::TimeDelta;
use futures::future::join_all;
use parlor_functions::tables::POOLS;
use serde_json::json;

use super::office::{Office, UNTIL_KICK_OFF, column, create, messages};
use crate::app::TestApp;

#[tokio::test]
async fn a_pool_is_for_whoever_has_its_link_until_the_host_replaces_that() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({"note": "Pay Hana"})).await;
    let (ann, stranger) = (office.friend(&app, "Ann", [0]).await, app.guest().await);
    let by_id = format!("/api/pools/{}", office.id);
    let seen = app.anonymous().get(&office.path).await.ok();
    assert_eq!(
        (&seen["note"], &seen["isHost"], &seen["drawSeed"]),
        (&json!("Pay Hana"), &json!(false), &json!(null))
    );
    assert_eq!(
        stranger.list("/api/pools").await.unwrap().len()
            + stranger.list("/api/games").await.unwrap().len(),
        0
    );
    for path in [
        &by_id,
        &format!("{by_id}{}", "a".repeat(16)),
        "/api/pools/a%C3%A9%C3%A9%C3%A9%C3%A9%C3%A9%C3%A9%C3%A9%C3%A9",
    ] {
        stranger.get(path).await.refused(404, "NOT_FOUND");
    }

    let replaced = office.post(&office.host, "code", json!({})).await.ok();

    assert_ne!(replaced["url"], seen["url"]);
    assert_eq!(office.post(&office.host, "code", json!({})).await.ok(), replaced);
    office.host.get(&office.path).await.refused(404, "NOT_FOUND");
    office.post(&stranger, "code", json!({})).await.refused(404, "NOT_FOUND");
    office.take(&stranger, [1]).await.refused(404, "NOT_FOUND");
    assert_eq!(ann.get(&by_id).await.ok()["code"], replaced["code"]);
}

#[tokio::test]
async fn the_hosts_routes_are_no_one_elses() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let (ann, before) = (office.friend(&app, "Ann", [0]).await, office.view().await);

    for verb in ["draw", "paid", "rename", "remove", "lock", "cancel", "code"] {
        let request = json!({"name": "Ann", "newName": "Bo"});
        office.post(&ann, verb, request).await.refused(403, "PERMISSION_DENIED");
    }
    ann.put(&format!("{}/score", office.path), json!({"status": "cancelled"}))
        .await
        .refused(403, "PERMISSION_DENIED");

    assert_eq!(office.view().await, before);
}

#[tokio::test]
async fn somebody_who_has_paid_owes_again_when_they_take_more() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let (ann, host) = (office.friend(&app, "Ann", [0, 1]).await, &office.host);
    office.post(host, "paid", json!({"name": "Nobody"})).await.refused(400, "INVALID_ARGUMENT");
    assert_eq!(
        column(&office.post(host, "paid", json!({"name": " ann "})).await.ok(), "paid"),
        json!([true])
    );

    let person = office.take(&ann, [2]).await.ok()["people"][0].take();
    office
        .post(host, "paid", json!({"name": "Ann", "owesCents": 200}))
        .await
        .refused(409, "ABORTED");

    assert_eq!(
        (&person["paid"], &person["paidCents"], &person["owesCents"]),
        (&json!(false), &json!(200), &json!(300))
    );
    let unmarked = office.post(host, "paid", json!({"uid": ann.uid, "paid": false})).await.ok();
    assert_eq!(column(&unmarked, "paidCents"), json!([0]));
}

#[tokio::test]
async fn a_cancelled_pool_is_void_and_a_finished_one_cannot_be_cancelled() {
    let app = TestApp::start().await;
    let (office, finished) =
        (Office::open(&app, json!({})).await, Office::open(&app, json!({})).await);
    let ann = office.friend(&app, "Ann", 0..100).await;
    finished.friend(&app, "Bo", 0..100).await;
    office.end_on(&[0]).await;
    finished.end_on(&[0; 4]).await;

    let pool = office.post(&office.host, "cancel", json!({})).await.ok();

    assert_eq!([column(&pool, "owesCents"), column(&pool, "wonCents")], [json!([0]), json!([0])]);
    assert_eq!(
        messages(&app, &ann).await[1],
        "Third floor was cancelled. Nobody owes or wins anything."
    );
    finished.post(&finished.host, "cancel", json!({})).await.refused(400, "FAILED_PRECONDITION");
}

#[tokio::test]
async fn a_player_hosts_ten_unfinished_pools_however_they_ask() {
    let app = TestApp::start().await;
    let host = app.guest().await;
    let retrying = host.retrying();

    let requests = (0..24).map(|nth| create(&app, &retrying, json!({"requestId": nth / 2})));
    let replies = join_all(requests).await;

    assert_eq!(replies.iter().filter(|it| it.code() == Some("TOO_MANY_POOLS")).count(), 4);
    let pools = host.list("/api/pools?limit=3").await.unwrap();
    assert_eq!(pools.len(), 10);
    Office::of(&host, &pools[0]).post(&host, "cancel", json!({})).await.ok();
    create(&app, &host, json!({})).await.ok();
}

#[tokio::test]
async fn a_bad_pool_is_refused_by_the_name_of_its_field() {
    let app = TestApp::start().await;
    let host = app.guest().await;
    let starting = |at| json!({"game": {"homeTeam": "A", "awayTeam": "B", "startTime": at}});
    for (options, field) in [
        (json!({"name": " "}), "`name`"),
        (json!({"game": null}), "`gameId` or `game`"),
        (json!({"priceCents": -1}), "`priceCents`"),
        (json!({"maxSquaresEach": 0}), "`maxSquaresEach`"),
        (json!({"unsold": "keep"}), "`unsold` must be one of rollover, deal"),
        (json!({"note": "a".repeat(501)}), "`note`"),
        (json!({"payoutBps": {"q1": 1, "q2": 1, "q3": 1, "final": 1}}), "payoutBps must add up"),
        (starting(app.now() + TimeDelta::days(400)), "`game.startTime`"),
    ] {
        let message = create(&app, &host, options).await.refused(400, "INVALID_ARGUMENT");
        assert!(message.contains(field), "{message}");
    }
    create(&app, &host, starting(app.now())).await.refused(400, "GAME_STARTED");
    create(&app, &host, json!({"gameId": "none"})).await.refused(404, "NOT_FOUND");

    let app = TestApp::with(&[("Games", "sudoku")]).await;
    create(&app, &app.guest().await.client, json!({})).await.refused(400, "GAME_SWITCHED_OFF");
}

#[tokio::test]
async fn a_pool_is_gone_ninety_days_after_its_game() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    app.advance(UNTIL_KICK_OFF + TimeDelta::days(90) - TimeDelta::seconds(1)).await;
    office.view().await;

    app.skip(TimeDelta::seconds(1)).await;

    office.host.get(&office.path).await.refused(404, "NOT_FOUND");
    assert_eq!(office.host.list("/api/pools").await.unwrap().len(), 0);
    let items = app.items(POOLS).await;
    assert!(items.len() == 3 && items.iter().all(|item| item.contains_key("ttl")));
}

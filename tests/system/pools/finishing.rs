//! A pool whose game never gets its final score, or gets it late.

use chrono::TimeDelta;
use parlor_functions::tables::POOLS;
use serde_json::{Value, json};

use super::office::{Office, UNTIL_KICK_OFF, column, points_for};
use crate::{
    app::TestApp,
    squares::pool::{GAME, HOLD, Pool as League},
    sudoku::table::time,
};

const DAY: TimeDelta = TimeDelta::days(1);

async fn reminders(app: &TestApp, office: &Office) -> Vec<Value> {
    app.drain().await;
    office.host.notified("pool_unfinished").await
}

/// A pool of Ann's and Bo's on the listed game, which has stood at half-time. Each has won a quarter.
async fn at_half_time(league: &League) -> Office {
    let office = Office::open(league, json!({"gameId": GAME})).await;
    office.friend(league, "Ann", 0..50).await;
    office.friend(league, "Bo", 50..100).await;
    league.advance(UNTIL_KICK_OFF).await;
    let points = points_for(&office.view().await, &[0, 50]);
    let [home, away] = points.map(|team| Vec::from_iter(team.iter().map(|&it| it as u32)));
    league.score("live", &home, &away).await;
    league.advance(HOLD).await;
    office
}

#[tokio::test]
async fn a_host_who_never_chose_final_is_reminded_and_finishes_weeks_later() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let ann = office.friend(&app, "Ann", 0..100).await;
    app.advance(UNTIL_KICK_OFF).await;
    let winners = office.end_on(&[0, 1, 2]).await["winners"].take();
    assert_eq!(reminders(&app, &office).await.len(), 0);

    app.advance(TimeDelta::hours(6)).await;
    assert_eq!(reminders(&app, &office).await[0]["poolId"], office.id);
    for _ in 0..5 {
        app.advance(DAY * 8).await;
    }

    let pool = office.saved(&app).await;
    assert_eq!((&pool["status"], &pool["winners"]), (&json!("drawn"), &winners));
    let finished = office.end_on(&[0, 1, 2, 3]).await;
    assert_eq!(finished["status"], "finished");
    assert_eq!(column(&finished, "wonCents"), json!([10_000]));
    let so_far = reminders(&app, &office).await;
    app.advance(DAY * 45).await;
    assert!(reminders(&app, &office).await.iter().all(|it| so_far.contains(it)));
    assert_eq!(ann.notified("pool_unfinished").await.len(), 0);
}

#[tokio::test]
async fn a_pool_with_winners_waits_for_its_host_past_its_expiry_and_expires_once_finished() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let ann = office.friend(&app, "Ann", 0..100).await;
    app.advance(UNTIL_KICK_OFF).await;
    let winners = office.end_on(&[0, 1, 2]).await["winners"].take();

    for _ in 0..8 {
        app.advance(DAY * 50).await;
    }

    assert_eq!(ann.list("/api/pools").await.unwrap().len(), 1);
    assert_eq!(office.view().await["winners"], winners);
    assert_eq!(office.end_on(&[0, 1, 2, 3]).await["status"], "finished");
    app.advance(DAY * 29).await;
    office.host.get(&office.path).await.ok();
    app.advance(DAY * 70).await;
    office.host.get(&office.path).await.refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn a_late_host_can_take_every_score_back_without_losing_the_pool() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    office.friend(&app, "Ann", 0..100).await;
    office.end_on(&[0; 4]).await;
    app.skip(DAY * 20).await;

    let score = format!("{}/score", office.path);
    office.host.put(&score, json!({"status": "scheduled"})).await.ok();
    app.advance(DAY * 20).await;

    assert_eq!(office.end_on(&[1; 4]).await["status"], "finished");
}

#[tokio::test]
async fn only_a_pool_with_no_score_at_all_lapses_and_its_host_is_warned() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    office.friend(&app, "Ann", [0]).await;

    app.advance(UNTIL_KICK_OFF + DAY * 6).await;
    assert!(!reminders(&app, &office).await.is_empty());
    app.advance(DAY).await;

    assert_eq!(office.saved(&app).await["status"], "cancelled");
}

#[tokio::test]
async fn the_host_finishes_a_pool_whose_listed_game_lapsed_or_was_abandoned() {
    for is_abandoned in [false, true] {
        let league = League::start().await;
        let office = at_half_time(&league).await;
        let before = office.saved(&league).await;

        if is_abandoned {
            league.report(json!({"status": "cancelled"})).await.ok();
        }
        league.advance(if is_abandoned { HOLD } else { DAY * 8 }).await;

        let pool = office.saved(&league).await;
        assert_eq!(league.game().await["status"], "cancelled");
        assert_eq!((&pool["status"], &pool["ownGame"]), (&json!("drawn"), &json!(true)));
        assert_eq!(pool["winners"], before["winners"]);
        assert_eq!(pool["game"]["home"], before["game"]["home"]);
        assert!(pool["version"].as_u64() > before["version"].as_u64());
        assert_eq!(reminders(&league, &office).await.len(), 1);
        league.advance(DAY * 10).await;
        let finished = office.end_on(&[0, 50, 0, 0]).await;
        assert_eq!(column(&finished, "wonCents"), json!([7500, 2500]));
    }
}

#[tokio::test]
async fn a_pool_that_first_hears_of_its_game_after_the_lapse_has_its_winners() {
    let league = League::start().await;
    let office = Office::open(&league, json!({"gameId": GAME})).await;
    office.friend(&league, "Ann", 0..100).await;
    league.score("live", &[7], &[3]).await;
    league.drain().await;

    league.skip(DAY * 8).await;

    assert_eq!(column(&office.view().await, "wonCents"), json!([2500]));
}

#[tokio::test]
async fn what_is_decided_outlasts_the_host_too() {
    let league = League::start().await;
    let own = Office::open(&league, json!({})).await;
    own.friend(&league, "Cy", 0..100).await;
    let listed = at_half_time(&league).await;
    own.end_on(&[0]).await;

    for office in [&own, &listed] {
        office.host.delete("/api/me").await.ok();
    }
    league.advance(DAY * 8).await;

    assert_eq!(column(&own.saved(&league).await, "wonCents"), json!([2500]));
    assert_eq!(column(&listed.saved(&league).await, "wonCents"), json!([2500, 2500]));
}

#[tokio::test]
async fn a_pool_and_its_lines_are_kept_ninety_days_from_a_start_that_moved() {
    let league = League::start().await;
    let listed = Office::open(&league, json!({"gameId": GAME})).await;
    let own = Office::open(&league, json!({})).await;
    let ann = listed.friend(&league, "Ann", [0]).await;
    own.take(&ann, [0]).await.ok();
    let start = league.now() + DAY * 80;
    let moved = json!({"status": "scheduled", "startTime": start});

    league.report(moved.clone()).await.ok();
    own.host.put(&format!("{}/score", own.path), moved).await.ok();
    for _ in 0..2 {
        league.advance(HOLD).await;
    }

    for pool in ann.list("/api/pools").await.unwrap() {
        let life = time(&pool["expiresAt"]) - start;
        assert!((DAY * 90..DAY * 97).contains(&life), "{life}");
    }
    let mut items = league.items(POOLS).await;
    items.retain(|item| item["kind"].as_s().unwrap() != "poolHosting");
    for item in items {
        let kept_until: i64 = item["ttl"].as_n().unwrap().parse().unwrap();
        assert!(kept_until >= (start + DAY * 90).timestamp(), "{item:?}");
    }
}

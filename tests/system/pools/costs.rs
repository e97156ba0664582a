//! No host or guest can make a pool cost much more than an ordinary one.

use chrono::TimeDelta;
use parlor::{client::Reply, host::Usage};
use serde_json::{Value, json};

use super::office::{Office, UNTIL_KICK_OFF, column, create};
use crate::{
    app::TestApp,
    squares::pool::{GAME, HOLD, Pool as League},
};

async fn cost_of<T>(app: &TestApp, action: impl Future<Output = T>) -> Usage {
    app.drain().await;
    let before = app.meter();
    action.await;
    app.drain().await;
    app.meter().since(&before)
}

/// Enters a person under the longest name that the pool takes.
async fn pad(office: &Office, square: usize, nth: usize) -> Reply {
    let enter = async |name: String| {
        office.post(&office.host, "squares", json!({"indexes": [square], "name": name})).await
    };
    match enter(format!("{nth:03}{}", "🎲".repeat(47))).await {
        reply if reply.status == 200 => reply,
        reply => {
            reply.refused(400, "POOL_TOO_LARGE");
            enter(format!("{nth:03}{}", "x".repeat(47))).await
        }
    }
}

#[tokio::test]
async fn a_host_cannot_pad_a_pool_nor_lose_a_payment_by_trying() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({"note": "🎲".repeat(500)})).await;
    let host = &office.host;
    for nth in 0..120 {
        if nth == 100 {
            office.post(host, "release", json!({"indexes": Vec::from_iter(0..100)})).await.ok();
        }
        pad(&office, nth % 100, nth).await.ok();
        office.post(host, "paid", json!({"holder": format!("entry {}", nth + 1)})).await.ok();
    }
    pad(&office, 20, 120).await.refused(400, "POOL_TOO_LARGE");
    let due_back = column(&office.view().await, "dueBackCents");
    assert_eq!(due_back.as_array().unwrap().iter().filter_map(Value::as_u64).sum::<u64>(), 10_000);

    let repay = office.post(host, "paid", json!({"holder": "entry 100", "paidCents": 0}));
    let cost = cost_of(&app, repay).await;

    assert!((15.0..=24.0).contains(&cost.write_units), "{cost:?}");
    let long_name = "🎲".repeat(50);
    let guest = office.friend(&app, &long_name, [20]).await;
    let shown = guest.get(&office.path).await.ok()["you"].take();
    assert!(shown.as_str().is_some_and(|it| it.starts_with("🎲🎲🎲") && it.ends_with('…')));
}

#[tokio::test]
async fn a_request_that_changes_nothing_writes_nothing() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let (ann, host) = (office.friend(&app, "Ann", [0]).await, &office.host);
    let repeat = async || {
        office.take(&ann, [0]).await.ok();
        office.post(&ann, "release", json!({"indexes": [1]})).await.ok();
        office.post(host, "paid", json!({"name": "Ann"})).await.ok();
        office.post(host, "rename", json!({"name": "Ann", "newName": "Ann"})).await.ok();
        office.post(host, "lock", json!({})).await.ok();
        office.take(&ann, [2]).await.refused(400, "POOL_LOCKED");
        host.put(&format!("{}/score", office.path), json!({"status": "scheduled"})).await.ok();
    };
    repeat().await;
    app.skip(TimeDelta::seconds(1)).await;

    assert_eq!(cost_of(&app, repeat()).await.writes, 0);
}

#[tokio::test]
async fn a_guest_who_churns_is_stopped_and_keeps_nobody_from_picking() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let troll = office.friend(&app, "Troll", [0, 1]).await;
    let release = async |who| office.post(who, "release", json!({"indexes": [1]})).await;
    for _ in 0..200 {
        release(&troll).await.ok();
        office.take(&troll, [1]).await.ok();
    }

    release(&troll).await.refused(429, "RESOURCE_EXHAUSTED");

    release(&office.host).await.ok();
    let ann = office.friend(&app, "Ann", [1]).await;
    app.skip(TimeDelta::hours(1)).await;
    release(&ann).await.ok();
}

#[tokio::test]
async fn a_host_who_churns_waits_for_the_hour() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let lock = async |locked| office.post(&office.host, "lock", json!({"locked": locked})).await;
    for nth in 0..600 {
        lock(nth % 2 == 0).await.ok();
    }

    lock(true).await.refused(429, "RESOURCE_EXHAUSTED");
    office.post(&office.host, "code", json!({})).await.refused(429, "RESOURCE_EXHAUSTED");

    office.friend(&app, "Ann", [0]).await;
    app.skip(TimeDelta::hours(1)).await;
    lock(true).await.ok();
}

#[tokio::test]
async fn a_player_opens_thirty_pools_a_day_and_no_score_reads_those_that_are_gone() {
    let mut read_units = Vec::new();
    for count in [1, 30] {
        let league = League::start().await;
        let host = league.guest().await;
        for nth in 0..count {
            let office =
                Office::of(&host, &create(&league, &host, json!({"gameId": GAME})).await.ok());
            if nth % 2 == 0 {
                office.post(&host, "cancel", json!({})).await.ok();
            } else {
                league.operator().delete(&format!("/api/admin/pools/{}", office.id)).await.ok();
            }
        }
        if count == 30 {
            create(&league, &host, json!({})).await.refused(429, "RESOURCE_EXHAUSTED");
        }
        league.skip(UNTIL_KICK_OFF).await;

        read_units.push(cost_of(&league, league.score("live", &[7], &[0])).await.read_units);

        league.advance(TimeDelta::days(1) + HOLD).await;
        create(&league, &host, json!({})).await.ok();
    }
    assert!(read_units[1] < read_units[0] + 5.0, "{read_units:?}");
}

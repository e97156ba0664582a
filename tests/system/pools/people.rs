//! What a host can undo, correct and remove, and who is due money back.

use aws_sdk_dynamodb::types::AttributeValue;
use chrono::TimeDelta;
use parlor_functions::tables::POOLS;
use serde_json::{Value, json};

use super::office::{Office, UNTIL_KICK_OFF, column};
use crate::app::{Player, TestApp};

async fn pay(office: &Office, request: Value) -> Value {
    office.post(&office.host, "paid", request).await.ok()
}

/// A new player who paid for a square, and then gave it back.
async fn due_back(app: &TestApp, office: &Office, name: &str) -> Player {
    let player = office.friend(app, name, [99]).await;
    pay(office, json!({"uid": player.uid})).await;
    office.post(&player, "release", json!({"indexes": [99]})).await.ok();
    player
}

#[tokio::test]
async fn a_full_pool_waits_for_its_host_or_for_kick_off() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let greedy = office.friend(&app, "Greedy", 0..100).await;
    let full = office.view().await;
    assert_eq!((&full["status"], &full["drawSeed"]), (&json!("open"), &json!(null)));

    let cleared = office.post(&office.host, "remove", json!({"uid": greedy.uid})).await.ok();

    assert_eq!(cleared["squares"], json!([]));
    let office = Office::of(&office.host, &cleared);
    office.friend(&app, "Ann", 0..100).await;
    app.advance(UNTIL_KICK_OFF).await;
    assert_eq!(office.saved(&app).await["status"], "drawn");
}

#[tokio::test]
async fn in_a_locked_pool_only_the_host_changes_squares() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let (ann, late) = (office.friend(&app, "Ann", [0]).await, app.guest().await);

    let locked = office.post(&office.host, "lock", json!({})).await.ok();

    office.take(&late, 1..100).await.refused(400, "POOL_LOCKED");
    office.post(&ann, "release", json!({"indexes": [0]})).await.refused(400, "POOL_LOCKED");
    office.take(&ann, [0]).await.ok();
    assert_eq!(office.view().await, locked);
    assert_eq!(late.list("/api/pools").await.unwrap().len(), 0);
    office.take(&office.host, [1]).await.ok();
    office.post(&office.host, "lock", json!({"locked": false})).await.ok();
    office.take(&late, [2]).await.ok();
}

#[tokio::test]
async fn somebody_who_is_removed_finds_the_new_link_nowhere() {
    for (has_paid, is_drawn) in [(false, false), (true, false), (false, true)] {
        let app = TestApp::start().await;
        let office = Office::open(&app, json!({"unsold": "deal"})).await;
        let (ann, troll) =
            (office.friend(&app, "Ann", [0]).await, office.friend(&app, "Troll", [1]).await);
        if has_paid {
            pay(&office, json!({"name": "Troll"})).await;
        }
        let before = if is_drawn { office.draw().await } else { office.view().await };

        let remove = async || office.post(&office.host, "remove", json!({"name": "troll"})).await;
        let pool = remove().await.ok();

        assert_eq!(remove().await.ok(), pool);
        let by_id = format!("/api/pools/{}", office.id);
        assert_ne!(pool["code"], before["code"]);
        assert_eq!(ann.get(&by_id).await.ok()["code"], pool["code"]);
        for path in [&by_id, &office.path] {
            troll.get(path).await.refused(404, "NOT_FOUND");
            for verb in ["watch", "squares", "release", "code", "remove"] {
                let reply = troll.post(&format!("{path}/{verb}"), json!({"indexes": [1]})).await;
                reply.refused(404, "NOT_FOUND");
            }
        }
        office.take(&app.guest().await.client, [1]).await.refused(404, "NOT_FOUND");
        app.drain().await;
        assert_eq!(troll.list("/api/pools").await.unwrap().len(), 0);
        let export = troll.get("/api/me/export").await.ok().to_string();
        assert!(!export.contains(&pool["code"].as_str().unwrap()[office.id.len()..]));
        let stays = has_paid || is_drawn;
        assert_eq!(
            column(&pool, "removed"),
            if stays { json!([false, true]) } else { json!([false]) }
        );
        if is_drawn {
            assert_eq!(
                [&pool["squares"], &pool["numbers"]],
                [&before["squares"], &before["numbers"]]
            );
        }
        troll.delete("/api/me").await.ok();
        assert!(!format!("{:?}", app.items(POOLS).await).contains("Troll"));
    }
}

#[tokio::test]
async fn somebody_who_is_removed_after_the_draw_wins_and_is_not_rung() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({"unsold": "deal"})).await;
    let ann = office.friend(&app, "Ann", [0]).await;
    office.draw().await;
    app.drain().await;
    let inbox = ann.notifications().await;
    let pool = office.post(&office.host, "remove", json!({"holder": ann.uid})).await.ok();
    let office = Office::of(&office.host, &pool);

    let pool = office.end_on(&[0; 4]).await;

    app.drain().await;
    assert_eq!(pool["winners"]["q1"]["name"], "Ann");
    assert_eq!(ann.notifications().await, inbox);
}

#[tokio::test]
async fn a_report_says_when_the_host_wrote_the_name() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let ann = office.friend(&app, "Ann", [0]).await;
    office.post(&office.host, "rename", json!({"uid": ann.uid, "newName": "Rude"})).await.ok();

    office.post(&office.host, "report", json!({"uid": ann.uid, "category": "name"})).await.ok();

    let reports = app.operator().list("/api/admin/reports").await.unwrap();
    assert!(reports[0]["summary"].as_str().unwrap().contains("a name that its host wrote"));
}

#[tokio::test]
async fn a_crowd_is_removed_at_once_with_one_who_has_just_slipped_out() {
    let app = TestApp::start().await;
    let (office, crowd) = (Office::open(&app, json!({})).await, app.guests(100).await);
    for (square, guest) in crowd.iter().enumerate() {
        office.take(guest, [square]).await.ok();
    }
    let holders = column(&office.view().await, "holder");
    office.post(&crowd[0], "release", json!({"indexes": [0]})).await.ok();
    for request in [json!({}), json!({"name": "Nobody"}), json!({"uid": office.host.uid})] {
        office.post(&office.host, "remove", request).await.refused(400, "INVALID_ARGUMENT");
    }

    let pool = office.post(&office.host, "remove", json!({"holders": holders})).await.ok();

    assert_eq!(pool["people"], json!([]));
    for guest in &crowd {
        assert_eq!(guest.list("/api/pools").await.unwrap().len(), 0);
    }
}

#[tokio::test]
async fn a_name_is_corrected_at_any_time_and_changes_no_number() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({"unsold": "deal"})).await;
    let (ann, host) = (office.friend(&app, "Anm", [0]).await, &office.host);
    office.post(host, "squares", json!({"indexes": [1], "name": "Grna"})).await.ok();
    office.post(host, "rename", json!({"uid": ann.uid, "newName": "Ann"})).await.ok();
    assert_eq!(office.take(&ann, [2]).await.ok()["you"], "Ann");
    let before = office.end_on(&[1; 4]).await;

    let correct =
        async |name| office.post(host, "rename", json!({"name": "Grna", "newName": name})).await;
    correct("Former player").await.refused(400, "INVALID_ARGUMENT");
    let pool = correct("ann").await.ok();

    assert_eq!(correct("ann").await.ok(), pool);
    correct("Gran").await.refused(400, "INVALID_ARGUMENT");
    assert_eq!(column(&pool, "name"), json!(["Ann", "ann (2)"]));
    assert_eq!(
        (&pool["winners"]["q1"]["name"], &pool["numbers"]),
        (&json!("ann (2)"), &before["numbers"])
    );
    for field in ["holder", "squares", "wonCents"] {
        assert_eq!(column(&pool, field), column(&before, field));
    }
}

#[tokio::test]
async fn somebody_who_paid_and_left_is_due_it_back_until_the_host_has_paid_them() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({"unsold": "deal"})).await;
    let ann = due_back(&app, &office, "Ann").await;
    office.friend(&app, "Ann", [0]).await;
    pay(&office, json!({"uid": ann.uid})).await;

    let pool = office.draw().await;

    assert_eq!(column(&pool, "name"), json!(["Ann (2)", "Ann"]));
    assert_eq!(column(&pool, "squares"), json!([100, 0]));
    assert_eq!((column(&pool, "dueBackCents"), &pool["potCents"]), (json!([0, 100]), &json!(100)));
    assert_eq!(ann.list("/api/pools").await.unwrap()[0]["you"], "Ann");
    let odd = json!({"uid": ann.uid, "paidCents": 50});
    office.post(&office.host, "paid", odd).await.refused(400, "INVALID_ARGUMENT");
    for _ in 0..2 {
        let pool = pay(&office, json!({"holder": ann.uid, "paidCents": 0})).await;
        assert_eq!(column(&pool, "name"), json!(["Ann (2)"]));
    }
    assert_eq!(ann.list("/api/pools").await.unwrap().len(), 0);
}

#[tokio::test]
async fn undoing_a_payment_keeps_the_one_before_however_often_it_is_sent() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let ann = office.friend(&app, "Ann", [0, 1]).await;
    pay(&office, json!({"name": "Ann"})).await;
    office.take(&ann, [2]).await.ok();

    for (paid, cents) in [(true, 300), (true, 300), (false, 200), (false, 200), (true, 300)] {
        let pool = pay(&office, json!({"name": "Ann", "paid": paid})).await;

        assert_eq!(
            [column(&pool, "paid"), column(&pool, "paidCents")],
            [json!([paid]), json!([cents])]
        );
    }
}

#[tokio::test]
async fn a_deleted_payer_leaves_their_payment_and_neither_name_nor_uid() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let (gone, holding) =
        (due_back(&app, &office, "Annabel").await, office.friend(&app, "Boris", [0]).await);
    pay(&office, json!({"name": "Boris"})).await;

    for player in [&gone, &holding] {
        player.delete("/api/me").await.ok();
    }

    assert_eq!(column(&office.view().await, "dueBackCents"), json!([100, 100]));
    let stored = format!("{:?}", app.items(POOLS).await);
    for trace in ["Annabel", "Boris", &gone.uid, &holding.uid] {
        assert!(!stored.contains(trace), "{trace}");
    }
}

#[tokio::test]
async fn a_backfill_finds_the_payers_whom_the_last_release_kept_on_no_list() {
    let app = TestApp::start().await;
    let office = Office::open(&app, json!({})).await;
    let early = due_back(&app, &office, "Annabel").await;
    let late = due_back(&app, &office, "Boris").await;
    for item in app.items(POOLS).await {
        let is_of =
            |player: &Player| item["pk"] == AttributeValue::S(format!("player#{}", player.uid));
        if is_of(&early) || is_of(&late) {
            let delete = app.host.dynamodb().delete_item().table_name("PoolsTable");
            delete
                .key("pk", item["pk"].clone())
                .key("sk", item["sk"].clone())
                .send()
                .await
                .unwrap();
        }
    }
    early.delete("/api/me").await.ok();
    assert_eq!(column(&office.view().await, "name"), json!(["Annabel", "Boris"]));

    app.advance(TimeDelta::minutes(5)).await;
    late.delete("/api/me").await.ok();

    assert_eq!(column(&office.view().await, "name"), json!(["Former player", "Former player (2)"]));
}

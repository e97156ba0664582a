//! The operator's routes for importing.

use parlor::client::Reply;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::account;
use crate::{
    app::{Player, TestApp},
    squares::pool::Pool,
    sudoku::table::{stats, win},
};

async fn send(app: &TestApp, players: Value) -> Reply {
    app.operator().post("/api/admin/import/players", json!({"players": players})).await
}

async fn statuses(app: &TestApp, players: Value) -> Vec<Value> {
    let answer = send(app, players).await.ok();
    answer["results"].as_array().unwrap().iter().map(|it| it["status"].clone()).collect()
}

#[tokio::test]
async fn a_firebase_apps_user_record_is_understood() {
    let app = TestApp::start().await;
    let put = async |uid: &str, name: &str, is_anonymous: bool| {
        let record = json!({
            "profile": {"displayName": name, "isAnonymous": is_anonymous},
            "onlineStats": {"currentElo": 1480, "totalMatches": 13, "wins": 7, "losses": 5},
        });
        app.operator().put(&format!("/api/admin/users/{uid}"), record).await
    };

    assert_eq!(put("ida", "Ida", false).await.ok()["isGuest"], false);
    assert_eq!(put("noe", "", true).await.ok()["isGuest"], true);

    assert_eq!(account(&app, "ida").await, json!(["Ida", 1480, 13, 0]));
    let refusal = put("x", "\u{7}", false).await.refused(400, "INVALID_ARGUMENT");
    assert!(refusal.contains("`profile.displayName`"));
}

#[tokio::test]
async fn games_played_here_go_on_top_and_the_audit_agrees_also_at_the_floor() {
    let pool = Pool::start().await;
    let (ann, bo) = (pool.guest().await, pool.guest().await);
    let adjust = async |player: &Player, amount: i32, reference: &str| {
        let path = format!("/api/admin/users/{}/rating-adjustments", player.uid);
        pool.admin.post(&path, json!({"amount": amount, "reference": reference})).await.ok();
    };
    let bring = async |elo: u32, wins: u32| {
        let record = json!([{"uid": bo.uid, "onlineStats": {"elo": elo, "wins": wins}}]);
        let status = statuses(&pool, record).await.remove(0);
        pool.audited().await;
        let now = stats(&bo).await;
        json!([status, now["elo"], now["gamesPlayed"], now["wins"]])
    };
    adjust(&ann, -900, "down").await;
    adjust(&bo, -895, "down").await;
    win(&pool, &ann, &bo).await;
    adjust(&bo, 30, "up").await;
    assert_eq!(stats(&bo).await["elo"], 130);

    assert_eq!(bring(1620, 40).await, json!(["imported", 750, 41, 40]));
    assert_eq!(bring(1620, 40).await, json!(["unchanged", 750, 41, 40]));
    assert_eq!(bring(1000, 39).await, json!(["imported", 130, 40, 39]));
    assert_eq!(bring(500, 0).await, json!(["imported", 100, 1, 0]));
    win(&pool, &bo, &ann).await;
    assert_eq!(bring(500, 0).await[0], "unchanged");
}

#[tokio::test]
async fn a_refused_record_changes_nothing_and_holds_up_no_other() {
    let app = TestApp::start().await;
    let records = |cents: i64, name: &str| -> Value {
        let record =
            |nth| json!({"uid": format!("p{nth}"), "displayName": name, "balanceCents": cents});
        (0..40).map(record).collect()
    };
    send(&app, records(500, "Old")).await.ok();
    let spent = json!({"amountCents": -450, "reference": "spent"});
    app.operator().post("/api/admin/users/p7/adjustments", spent).await.ok();

    let found = statuses(&app, records(400, "New")).await;

    let expected: Vec<_> =
        (0..40).map(|nth| if nth == 7 { "refused" } else { "imported" }).collect();
    assert_eq!(found, expected);
    assert_eq!(account(&app, "p7").await, json!(["Old", 1000, 0, 50]));
    assert_eq!(account(&app, "p8").await, json!(["New", 1000, 0, 400]));
}

#[tokio::test]
async fn what_an_operator_did_by_hand_is_neither_repeated_nor_undone() {
    let app = TestApp::start().await;
    let operator = app.operator();
    operator.put("/api/admin/users/ida", json!({"displayName": "Rude"})).await.ok();
    operator.put("/api/admin/users/ida/name", json!({"displayName": "Polite"})).await.ok();
    let credit = json!({"amountCents": 500, "reference": "import"});
    operator.post("/api/admin/users/ida/adjustments", credit).await.ok();

    send(&app, json!([{"uid": "ida", "displayName": "Rude", "balanceCents": 500}])).await.ok();

    assert_eq!(account(&app, "ida").await, json!(["Polite", 1000, 0, 500]));
}

#[tokio::test]
async fn a_player_is_told_of_a_corrected_balance_but_not_of_the_one_they_brought() {
    let app = TestApp::start().await;
    let ann = app.guest().await;

    for cents in [500, 700] {
        send(&app, json!([{"uid": ann.uid, "balanceCents": cents}])).await.ok();
    }

    app.drain().await;
    let told = ann.notified("wallet_adjusted").await;
    assert_eq!(told.iter().map(|it| &it["amountCents"]).collect::<Vec<_>>(), [200]);
}

#[tokio::test]
async fn the_log_has_a_line_for_each_commit_and_each_player_has_their_own() {
    let app = TestApp::start().await;
    let players: Value =
        (1..=64).map(|it| json!({"uid": format!("p{it}"), "balanceCents": it})).collect();
    let body = json!({"players": players, "reason": "moving"});
    for _ in 0..2 {
        app.operator().post("/api/admin/import/players", body.clone()).await.ok();
    }

    let lines = app.operator().list("/api/admin/log").await.unwrap();
    let others = lines.iter().filter_map(|it| it["details"]["others"].as_array()).flatten();
    let amounts =
        lines.iter().chain(others).map(|it| it["details"]["amountCents"].as_i64().unwrap());
    assert!(lines.len() < 32 && amounts.sum::<i64>() == 64 * 65 / 2, "{lines:?}");
    for nth in 1..=64 {
        let own = app.operator().list(&format!("/api/admin/log?subject=p{nth}")).await.unwrap();
        let found = json!([own.len(), own[0]["action"], own[0]["reason"], own[0]["details"]]);
        assert_eq!(found, json!([1, "player.import", "moving", {"amountCents": nth}]));
    }
}

#[tokio::test]
async fn a_bad_record_is_named_and_nothing_of_its_batch_is_written() {
    let app = TestApp::start().await;
    let document = |name: &str, json: &str| json!([{"name": name, "json": json}]);
    for (field, value, named) in [
        ("uid", json!("a/b"), "`players[1].uid`"),
        ("onlineStats", json!({"wins": 3}), "`players[1].onlineStats.elo` is required"),
        ("balanceCents", json!(-1), "`players[1].balanceCents`"),
        ("documents", document("a/b", "1"), "`players[1].documents[0].name`"),
        ("documents", document("a", "{"), "`players[1].documents[0].json`"),
        ("documents", document("a", &"1".repeat(70_000)), "64 KB"),
    ] {
        let mut players = json!([{"uid": "sound"}, {"uid": "other"}]);
        players[1][field] = value;
        let message = send(&app, players).await.refused(400, "INVALID_ARGUMENT");
        assert!(message.contains(named), "{message}");
    }
    send(&app, json!(vec![json!({"uid": "a"}); 251])).await.refused(400, "INVALID_ARGUMENT");
    let couples = json!({"couples": [{"coupleId": "c", "user1Id": "a", "user2Id": "a"}]});
    let reply = app.operator().post("/api/admin/import/couples", couples).await;
    assert!(reply.refused(400, "INVALID_ARGUMENT").contains("`couples[0].user1Id`"));
    assert_eq!(app.meter().writes, 0);
}

#[tokio::test]
async fn players_whose_adjustments_overfill_a_transaction_are_committed_one_by_one() {
    let pool = Pool::start().await;
    // Players of one leaderboard shard share a commit.
    let uids = (0..).map(|nth| format!("p{nth}")).filter(|uid| Sha256::digest(uid)[0] % 16 == 0);
    let uids: Vec<_> = uids.take(3).collect();
    let records = |wins: u32| -> Value {
        uids.iter()
            .map(|uid| json!({"uid": uid, "onlineStats": {"elo": 1200, "wins": wins}}))
            .collect()
    };
    send(&pool, records(1)).await.ok();
    let adjust = async |uid: &str, times: u32| {
        let path = format!("/api/admin/users/{uid}/rating-adjustments");
        for nth in 0..times {
            pool.admin.post(&path, json!({"amount": 1, "reference": nth})).await.ok();
        }
    };
    adjust(&uids[0], 50).await;
    adjust(&uids[1], 50).await;
    assert_eq!(statuses(&pool, records(2)).await, ["imported"; 3]);

    adjust(&uids[0], 51).await;

    assert_eq!(statuses(&pool, records(2)).await, ["unchanged"; 3]);
    assert_eq!(statuses(&pool, records(3)).await, ["refused", "imported", "imported"]);
    pool.audited().await;
}

//! Voiding a player's entry.

use parlor::{client::Reply, host::Fault};
use serde_json::{Value, json};

use super::pool::*;
use crate::{
    app::Player,
    operator::{column, reasons, user},
};

async fn void(pool: &Pool, board: &str, request: Value) -> Reply {
    pool.admin.post(&format!("/api/admin/boards/{board}/void"), request).await
}

async fn squares(player: &Player) -> Vec<Value> {
    player.list("/api/me/squares").await.unwrap().iter().map(|it| it["index"].clone()).collect()
}

#[tokio::test]
async fn a_voided_entry_frees_its_squares_and_is_not_refunded_again_by_a_cancellation() {
    let pool = Pool::start().await;
    let (board, ann, bo) =
        (pool.open(json!({})).await, pool.player(300).await, pool.player(300).await);
    enter(&ann, &board, [1, 2]).await.ok();
    enter(&bo, &board, [3]).await.ok();
    enter(&ann, &board, [4]).await.ok();

    pool.faults().arrange(Fault::LostReply, "squares", 0, 1);
    let answer = void(&pool, &board, json!({"uid": ann.uid, "reason": "under age"})).await.ok();
    assert_eq!(void(&pool, &board, json!({"uid": ann.uid})).await.ok(), answer);
    enter(&bo, &board, [1, 2]).await.ok();
    pool.admin.post(&format!("/api/admin/boards/{board}/cancel"), json!({})).await.ok();
    pool.drain().await;

    assert_eq!(
        json!([answer["refundedCents"], answer["board"]["selected_indexes"]]),
        json!([300, [3]])
    );
    assert_eq!(
        ledger(&ann).await,
        ["adjustment 300", "entry_fee -200", "entry_fee -100", "refund 300"]
    );
    assert_eq!((squares(&ann).await, balance(&bo).await), (vec![], 300));
    let told = ann.notified("entry_voided").await;
    assert_eq!((told.len(), &told[0]["amountCents"]), (1, &json!(300)));
    assert_eq!([ann.notified("refund").await.len(), bo.notified("refund").await.len()], [0, 1]);
    assert_eq!(bo.notified("board_entry").await.len(), 2);
    assert_eq!(reasons(&pool, &board, "board.void_entry").await, ["under age"]);
    pool.audited().await;
}

#[tokio::test]
async fn a_void_by_number_spares_the_same_squares_bought_again() {
    let pool = Pool::start().await;
    let (board, ann) = (pool.open(json!({})).await, pool.player(10_000).await);
    ann.patch("/api/me", json!({"displayName": "Ann"})).await.ok();
    enter(&ann, &board, [1]).await.ok();
    enter(&ann, &board, [2]).await.ok();

    let first = json!({"uid": ann.uid, "entry": 0});
    void(&pool, &board, first.clone()).await.ok();
    enter(&ann, &board, [1]).await.ok();
    void(&pool, &board, first).await.ok();

    assert_eq!(squares(&ann).await, [1, 2]);
    let entries = pool.admin.list(&format!("/api/admin/boards/{board}/entries")).await.unwrap();
    let brief = |it: &Value| {
        json!([it["entry"], it["displayName"], it["indexes"], it["voidedAt"].is_string()])
    };
    let listed = json!([[0, "Ann", [1], true], [1, "Ann", [2], false], [2, "Ann", [1], false]]);
    assert_eq!(Value::from_iter(entries.iter().map(brief)), listed);

    let of_ann = column(&pool.admin, &user(&ann, "/entries"), "voidedAt").await;
    assert_eq!(of_ann, [Value::Null, Value::Null, json!(pool.now())]);

    enter(&ann, &board, [0].into_iter().chain(3..100)).await.ok();
    pool.score("final", &[7; 4], &[3; 4]).await;
    pool.advance(HOLD).await;
    assert_eq!(balance(&ann).await, 10_000);
    pool.audited().await;
}

#[tokio::test]
async fn a_player_whose_only_entry_was_voided_has_nothing_at_stake() {
    let pool = Pool::start().await;
    let free = json!({"priceCents": 0, "prizeCents": 400, "guestsAllowed": true});
    let (board, ann) = (pool.open(free).await, pool.guest().await);
    enter(&ann, &board, [5]).await.ok();
    ann.delete("/api/me").await.refused(400, "FAILED_PRECONDITION");

    assert_eq!(void(&pool, &board, json!({"uid": ann.uid})).await.ok()["refundedCents"], 0);

    ann.delete("/api/me").await.ok();
    pool.audited().await;
}

#[tokio::test]
async fn a_void_is_refused_by_its_cause() {
    let pool = Pool::start().await;
    let board = pool.open(json!({})).await;
    let owners = pool.sell_out(&board, 2).await;
    let uid = &owners[0].uid;

    void(&pool, &board, json!({"uid": uid})).await.refused(400, "FAILED_PRECONDITION");
    void(&pool, &board, json!({"uid": uid, "entry": 1})).await.refused(404, "NOT_FOUND");
    void(&pool, &board, json!({"uid": "nobody"})).await.refused(404, "NOT_FOUND");
    void(&pool, "none", json!({"uid": uid})).await.refused(404, "NOT_FOUND");
    assert!(
        void(&pool, &board, json!({})).await.refused(400, "INVALID_ARGUMENT").contains("`uid`")
    );
    assert!(reasons(&pool, &board, "board.void_entry").await.is_empty());
}

#[tokio::test]
async fn a_void_that_races_the_last_sale_either_frees_the_squares_or_is_refused() {
    let pool = Pool::start().await;
    for _ in 0..5 {
        let (board, players) = (pool.open(json!({})).await, pool.players(2, 5000).await);
        enter(&players[0], &board, 0..50).await.ok();

        let (voided, sold) = tokio::join!(
            void(&pool, &board, json!({"uid": players[0].uid})),
            enter(&players[1], &board, 50..100)
        );
        pool.drain().await;

        sold.ok();
        let seen =
            (voided.status, balance(&players[0]).await, pool.board(&board).await["status"].take());
        assert!([(200, 5000, json!("open")), (400, 0, json!("full"))].contains(&seen), "{seen:?}");
    }
    pool.audited().await;
}

#[tokio::test]
async fn a_late_repeat_of_a_void_spares_what_was_bought_since() {
    let pool = Pool::start().await;
    let (board, ann) = (pool.open(json!({})).await, pool.player(300).await);
    enter(&ann, &board, [1]).await.ok();
    void(&pool, &board, json!({"uid": ann.uid})).await.ok();
    enter(&ann, &board, [2]).await.ok();

    let refusal = void(&pool, &board, json!({"uid": ann.uid})).await.refused(409, "ABORTED");

    assert!(refusal.contains("`entry`"), "{refusal}");
    assert_eq!(squares(&ann).await, [2]);
    void(&pool, &board, json!({"uid": ann.uid, "entry": 1})).await.ok();
    assert_eq!(balance(&ann).await, 300);
}

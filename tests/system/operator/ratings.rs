//! Correcting a rating.

use parlor::client::Reply;
use serde_json::json;

use super::{column, support, user};
use crate::{
    app::{Player, TestApp},
    squares::pool::Pool,
    sudoku::table::{ranked, stats, win},
};

async fn adjust(app: &TestApp, player: &Player, amount: i32, reference: &str) -> Reply {
    let request = json!({"amount": amount, "reference": reference});
    support(app).post(&user(player, "/rating-adjustments"), request).await
}

#[tokio::test]
async fn a_reference_moves_a_rating_once_and_the_boards_and_the_audit_follow() {
    let pool = Pool::start().await;
    let (ann, bo) = ranked(&pool).await;
    ann.beat(&pool, &bo).await;
    pool.drain().await;

    let (one, twin) =
        tokio::join!(adjust(&pool, &bo.player, 40, &bo.id), adjust(&pool, &bo.player, 40, &bo.id));

    let made = json!({"game": "sudoku", "reference": bo.id, "amount": 40, "applied": 40, "elo": 1024, "timestamp": pool.now()});
    assert_eq!([one.ok(), twin.ok()], [made.clone(), made]);
    adjust(&pool, &bo.player, 41, &bo.id).await.refused(409, "ALREADY_EXISTS");
    assert_eq!(column(&bo.player, "/api/leaderboards/overall", "elo").await, [1024, 1016]);
    assert_eq!(column(&bo.player, "/api/leaderboards/easy", "elo").await, [1016, 1024]);
    pool.audited().await;
}

#[tokio::test]
async fn the_audit_puts_each_adjustment_between_the_right_matches_which_matters_at_the_floor() {
    let pool = Pool::start().await;
    let (ann, bo) = (pool.guest().await, pool.guest().await);
    for player in [&ann, &bo] {
        assert_eq!(adjust(&pool, player, -5000, "reset").await.ok()["applied"], -900);
    }
    for reference in ["z", "a"] {
        win(&pool, &ann, &bo).await;
        adjust(&pool, &bo, 5, reference).await.ok();
    }

    assert_eq!(stats(&bo).await["elo"], 105);
    for limit in [1, 100] {
        assert_eq!(pool.audit(limit).await.0, [""; 0]);
    }
}

#[tokio::test]
async fn an_import_erases_no_adjustment_and_bad_amounts_are_named() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    adjust(&app, &ann, 5000, "first").await.ok();

    let import = app.operator().put(&user(&ann, ""), json!({"onlineStats": {"elo": 1200}})).await;

    assert_eq!(import.ok()["onlineStats"]["elo"], 6200);
    for (amount, reference, field) in [
        (0, "r", "`amount`"),
        (-5001, "r", "`amount`"),
        (5000, "r", "10000"),
        (1, " ", "`reference`"),
    ] {
        assert!(
            adjust(&app, &ann, amount, reference)
                .await
                .refused(400, "INVALID_ARGUMENT")
                .contains(field)
        );
    }
    assert_eq!(stats(&ann).await["elo"], 6200);
}

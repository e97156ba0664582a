use chrono::TimeDelta;
use parlor::host::Fault;
use serde_json::json;

use super::pool::*;

#[tokio::test]
async fn ninety_nine_owners_are_refunded_once_each_even_when_interrupted() {
    let pool = Pool::start().await;
    let (id, players) = (pool.open(json!({})).await, pool.players(99, 100).await);
    for (index, player) in players.iter().enumerate() {
        enter(player, &id, [index]).await.ok();
    }

    pool.faults().arrange(Fault::CutOff, "settle-boards", 1, 1);
    pool.advance(UNTIL_KICK_OFF).await;
    assert_eq!(pool.board(&id).await["status"], "refunding");
    assert_eq!(pool.audited().await["heldCents"], 4900);

    pool.faults().arrange(Fault::LostReply, "settle-boards", 0, 5);
    pool.advance(MINUTE).await;
    let board = pool.board(&id).await;
    assert_eq!([&board["status"], &board["refundReason"]], ["refunded", "not_sold_out"]);
    for player in &players {
        assert_eq!(ledger(player).await, ["adjustment 100", "entry_fee -100", "refund 100"]);
        assert_eq!(player.notified("refund").await.len(), 1);
    }
    assert_eq!(pool.audited().await["heldCents"], 0);
}

#[tokio::test]
async fn a_game_that_goes_live_early_refunds_its_open_boards_at_once() {
    let pool = Pool::start().await;
    let (id, player) = (pool.open(json!({})).await, pool.player(300).await);
    enter(&player, &id, 0..3).await.ok();

    pool.score("live", &[], &[]).await;
    pool.drain().await;

    assert_eq!(
        (&pool.board(&id).await["status"], balance(&player).await),
        (&json!("refunded"), 300)
    );
    pool.audited().await;
}

#[tokio::test]
async fn cancelling_a_game_refunds_what_is_left_with_the_rake() {
    let pool = Pool::start().await;
    let id = pool.open(json!({"rakeBps": 1000})).await;
    let players = pool.sell_out(&id, 2).await;
    pool.score("live", &[7], &[0]).await;
    pool.advance(HOLD).await;

    pool.report(json!({"status": "cancelled"})).await.ok();
    pool.drain().await;

    // 7,750 cents are left: 77 a square, and one more for each of the first fifty.
    for player in &players {
        assert_eq!(ledger(player).await.last().unwrap(), "refund 3875");
    }
    let revival = json!({"status": "live", "periodsCompleted": 0, "home": [], "away": []});
    pool.report(revival).await.refused(400, "FAILED_PRECONDITION");
    let totals = pool.audited().await;
    assert_eq!([&totals["balancesCents"], &totals["rakeCents"]], [10_000, 0]);
}

#[tokio::test]
async fn cancelling_a_board_is_final_and_refunds_once() {
    let pool = Pool::start().await;
    let (id, player) = (pool.open(json!({})).await, pool.player(500).await);
    enter(&player, &id, 0..2).await.ok();
    let path = format!("/api/admin/boards/{id}/cancel");

    let (first, second) =
        tokio::join!(pool.admin.post(&path, json!({})), pool.admin.post(&path, json!({})));

    assert_eq!([&first.ok()["status"], &second.ok()["status"]], ["refunded"; 2]);
    enter(&player, &id, [5]).await.refused(400, "FAILED_PRECONDITION");
    assert_eq!(ledger(&player).await, ["adjustment 500", "entry_fee -200", "refund 200"]);
    pool.audited().await;
}

#[tokio::test]
async fn a_postponed_game_keeps_selling_until_its_new_time() {
    let pool = Pool::start().await;
    let (id, player) = (pool.open(json!({})).await, pool.player(100).await);

    pool.report(json!({"status": "postponed"})).await.ok();
    pool.advance(TimeDelta::days(2)).await;
    enter(&player, &id, [0]).await.ok();
    pool.report(json!({"status": "scheduled", "startTime": pool.now() + MINUTE * 10})).await.ok();
    pool.advance(MINUTE * 9).await;
    assert_eq!(pool.board(&id).await["status"], "open");

    pool.advance(MINUTE).await;
    assert_eq!(balance(&player).await, 100);
    pool.audited().await;
}

#[tokio::test]
async fn a_game_that_is_not_over_in_a_week_strands_no_stake() {
    let pool = Pool::start().await;
    let id = pool.open(json!({})).await;
    let owner = pool.sell_out(&id, 1).await.remove(0);

    pool.advance(UNTIL_KICK_OFF + TimeDelta::days(7) - MINUTE).await;
    assert_eq!(pool.board(&id).await["status"], "active");
    pool.advance(MINUTE).await;

    assert_eq!(pool.game().await["status"], "cancelled");
    assert_eq!(ledger(&owner).await.last().unwrap(), "refund 10000");
    pool.audited().await;
}

//! One false scoreboard moves no money.

use chrono::TimeDelta;
use parlor_functions::tables::SQUARES;
use serde_json::json;

use super::pool::*;

const HALF_A_MINUTE: TimeDelta = TimeDelta::seconds(30);

/// Sells a board out, starts its game, posts one false report, and then the truth five times.
async fn assert_the_game_goes_on_after(status: &str, period: u32, points: &[u32]) {
    let pool = Pool::start().await;
    let id = pool.open(json!({})).await;
    let owner = pool.sell_out(&id, 1).await.remove(0);
    pool.show("IN_PROGRESS", 1, &[0], &[0]).await;
    pool.advance(HALF_A_MINUTE).await;

    pool.show(status, period, points, points).await;
    for _ in 0..5 {
        pool.advance(HALF_A_MINUTE).await;
        pool.show("IN_PROGRESS", 1, &[7], &[0]).await;
    }
    pool.advance(HOLD * 5).await;

    let game = pool.game().await;
    assert_eq!(
        json!([game["status"], game["home"], game["away"], game["disputed"]]),
        json!(["live", [7], [0], false])
    );
    assert_eq!((&pool.board(&id).await["status"], balance(&owner).await), (&json!("active"), 0));

    pool.show("FINAL", 4, &[7; 4], &[3; 4]).await;
    pool.advance(HOLD).await;
    assert_eq!(pool.winners(&id).await, ["37", "64", "91", "28"]);
    pool.audited().await;
}

#[tokio::test]
async fn a_false_final_pays_nothing() {
    assert_the_game_goes_on_after("FINAL", 1, &[0]).await;
    assert_the_game_goes_on_after("FINAL", 4, &[0; 4]).await;
}

#[tokio::test]
async fn a_false_cancellation_refunds_nothing() {
    assert_the_game_goes_on_after("CANCELED", 1, &[0]).await;
}

#[tokio::test]
async fn a_false_start_pauses_selling_and_refunds_nothing() {
    let pool = Pool::start().await;
    let (id, ada) = (pool.open(json!({})).await, pool.player(200).await);
    enter(&ada, &id, [0]).await.ok();

    let shown = pool.show("IN_PROGRESS", 1, &[0], &[0]).await;
    assert_eq!(shown["games"][0]["unconfirmed"], true);
    let refusal = enter(&ada, &id, [1]).await;
    assert!(refusal.refused(400, "GAME_STARTED").contains("paused"));
    pool.advance(MINUTE).await;
    pool.show("SCHEDULED", 0, &[], &[]).await;
    pool.advance(HOLD).await;

    enter(&ada, &id, [1]).await.ok();
    assert_eq!(ledger(&ada).await, ["adjustment 200", "entry_fee -100", "entry_fee -100"]);
    assert_eq!(pool.game().await.get("unconfirmed"), None);
}

#[tokio::test]
async fn an_entry_refused_in_a_pause_shuts_out_a_twin_that_has_read_the_board() {
    for (status, code) in [("IN_PROGRESS", "GAME_STARTED"), ("CANCELED", "FAILED_PRECONDITION")] {
        let pool = Pool::start().await;
        let (id, ada) = (pool.open(json!({})).await, pool.player(100).await);
        pool.show(status, 1, &[0], &[0]).await;
        pool.drain().await;
        let (read_by_twin, meter) = (pool.revisions(SQUARES).await, pool.meter());

        enter(&ada, &id, [0]).await.refused(400, code);
        pool.drain().await;

        let outdated = Vec::from_iter(&read_by_twin - &pool.revisions(SQUARES).await);
        assert!(matches!(&outdated[..], [(key, _)] if key.contains(&id)), "{outdated:?}");
        assert_eq!(pool.meter().since(&meter).events, 0);
    }
}

#[tokio::test]
async fn a_start_or_a_cancellation_that_stands_refunds_with_nobody_looking() {
    for (status, reason) in [("IN_PROGRESS", "not_sold_out"), ("CANCELED", "game_cancelled")] {
        let pool = Pool::start().await;
        let (id, ada) = (pool.open(json!({})).await, pool.player(100).await);
        enter(&ada, &id, [0]).await.ok();

        pool.show(status, 1, &[0], &[0]).await;
        pool.advance(MINUTE).await;
        assert_eq!(balance(&ada).await, 0);
        pool.advance(MINUTE).await;

        assert_eq!(balance(&ada).await, 100);
        assert_eq!(pool.board(&id).await["refundReason"], reason);
    }
}

#[tokio::test]
async fn a_game_with_no_time_yet_sells_until_it_has_one() {
    let pool = Pool::start().await;
    let mut game = espn_game("tbd", "SCHEDULED", 0, &[], &[]);
    game["competitions"][0]["timeValid"] = json!(false);
    assert_eq!(pool.post(&[game.clone()]).await["games"][0]["startTimeUnknown"], true);
    let (id, ada) = (pool.open(json!({"gameId": "tbd"})).await, pool.player(400).await);
    enter(&ada, &id, 0..3).await.ok();

    pool.advance(TimeDelta::days(1)).await;
    pool.post(&[game.clone()]).await;
    enter(&ada, &id, [3]).await.ok();

    game["date"] = json!(pool.now() + MINUTE * 10);
    game["competitions"][0]["timeValid"] = json!(true);
    assert_eq!(pool.post(&[game]).await["games"][0].get("startTimeUnknown"), None);
    pool.advance(MINUTE * 9).await;
    assert_eq!(balance(&ada).await, 0);
    pool.advance(MINUTE).await;
    assert_eq!(balance(&ada).await, 400);
}

#[tokio::test]
async fn the_dispute_alarm_is_raised_every_minute_until_the_dispute_is_resolved() {
    let pool = Pool::start().await;
    let disputed = || pool.host.metrics("DisputedGames");
    pool.sell_out(&pool.open(json!({})).await, 1).await;
    pool.score("live", &[7], &[0]).await;
    pool.advance(HOLD).await;

    pool.score("live", &[6], &[0]).await;
    // The request that wrote the dispute has no part in the alarm, so its death loses nothing.
    assert!(disputed().is_empty());
    pool.advance(MINUTE).await;
    pool.advance(MINUTE).await;
    assert_eq!(disputed(), [1.0, 1.0]);

    pool.admin.post(&format!("/api/admin/games/{GAME}/resolve"), json!({})).await.ok();
    pool.advance(MINUTE).await;
    assert_eq!(disputed().len(), 2);
}

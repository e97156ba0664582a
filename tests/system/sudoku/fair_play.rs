//! Flags, and what `FairPlay` makes of them.

use super::*;

/// The open queue, once the streams have run.
pub async fn queue(app: &TestApp) -> Vec<Value> {
    app.drain().await;
    app.operator().list("/api/admin/reports").await.unwrap()
}

async fn leaders(app: &TestApp, board: &str) -> usize {
    count(&app.anonymous().get(&format!("/api/leaderboards/{board}")).await.ok()["items"])
}

#[tokio::test]
async fn on_report_a_solver_is_flagged_with_the_evidence_and_the_result_stands() {
    let app = TestApp::with(&[("FairPlay", "report")]).await;
    let (ann, bo) = ranked(&app).await;
    bo.fill(1).await;
    app.skip(seconds(3)).await;

    ann.finish().await;

    let [flag] = &queue(&app).await[..] else { panic!("one flag") };
    let (winner, loser) = (&ann.player.uid, &bo.player.uid);
    let due = json!({
        "reportId": flag["reportId"], "type": "flag", "category": "fast_zone", "game": "sudoku",
        "matchId": ann.id, "players": [{"uid": winner, "displayName": "Ann"}],
        "reporter": null, "reason": null, "summary": "Filled 18 cells in 3.0 s, which is 166 ms a cell.",
        "evidence": {"difficulty": "easy", "cells": 18, "elapsedMs": 3000, "msPerCell": 166, "limitMsPerCell": 500},
        "ratingChanges": [
            {"uid": winner, "displayName": "Ann", "change": 16},
            {"uid": loser, "displayName": "Bo", "change": -16},
        ],
        "enforced": false, "timestamp": app.now(), "status": "open", "closed": null,
    });
    assert_eq!(*flag, due);
    let view = bo.view().await;
    assert_eq!((&view["rated"], view["result"].get("unratedReason")), (&json!(true), None));
    assert_eq!(stats(&ann.player).await["elo"], 1016);
}

#[tokio::test]
async fn by_default_a_flagged_match_is_unrated_and_reaches_no_leaderboard() {
    let app = TestApp::start().await;
    let (ann, bo) = ranked(&app).await;
    bo.fill(1).await;

    ann.finish().await;
    let (one, other) = tokio::join!(ann.update_elo(), bo.update_elo());

    let [flag] = &queue(&app).await[..] else { panic!("one flag") };
    assert_eq!(json!([flag["enforced"], flag["ratingChanges"]]), json!([true, []]));
    assert_eq!(
        json!([one.ok()["player1EloChange"], other.ok()["player2EloChange"]]),
        json!([0, 0])
    );
    let view = bo.view().await;
    assert_won(&view, 1, "completion");
    let seen =
        json!([view["rated"], view["result"]["eloChanges"], view["result"]["unratedReason"]]);
    assert_eq!(seen, json!([false, null, "fair_play"]));
    for player in [&ann.player, &bo.player] {
        let stats = stats(player).await;
        assert_eq!(json!([stats["elo"], stats["gamesPlayed"]]), json!([1000, 0]));
    }
    assert_eq!([leaders(&app, "overall").await, leaders(&app, "easy").await], [0, 0]);
    assert_eq!(app.operator().list("/api/admin/audit").await.unwrap(), [Value::Null; 0]);
}

#[tokio::test]
async fn a_zone_that_was_solved_offline_and_sent_at_once_is_rated() {
    let app = TestApp::start().await;
    let (ann, bo) = ranked(&app).await;
    bo.fill(1).await;
    app.skip(seconds(36)).await;

    ann.finish().await;

    assert_eq!(queue(&app).await, [Value::Null; 0]);
    assert_eq!(stats(&ann.player).await["elo"], 1016);
}

#[tokio::test]
async fn a_lost_stream_record_lets_no_solver_through() {
    let app = TestApp::start().await;
    let solver = versus_bot(&app.guest().await).await;
    app.faults().arrange(Fault::DroppedRecord, "rate-match", 0, 1);
    app.faults().arrange(Fault::LostReply, "cleanup-matches", 0, 1);

    solver.finish().await;
    app.advance(minutes(1)).await;

    assert_eq!(queue(&app).await.len(), 1);
    assert_eq!(solver.view().await["rated"], false);
}

#[tokio::test]
async fn a_private_match_is_flagged_once_and_practice_never() {
    let app = TestApp::start().await;
    let (ann, bo) = private(&app).await;
    app.faults().arrange(Fault::Repeated, "rate-match", 0, 5);

    bo.finish().await;
    practise(&ann.player).await.finish().await;

    let [flag] = &queue(&app).await[..] else { panic!("one flag") };
    assert_eq!(json!([flag["matchId"], flag["players"][0]["uid"]]), json!([bo.id, bo.player.uid]));
}

#[tokio::test]
async fn two_players_who_resign_in_turn_gain_nothing_from_their_third_match_of_a_day() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.named("Ann").await, app.named("Bo").await);
    let forfeit = async |loser: &Player, winner: &Player, moves| {
        let (chair, other) = ranked_between(&app, loser, winner).await;
        other.fill(1).await;
        chair.fill(moves).await;
        chair.send("resign").await.ok();
        app.drain().await;
        chair.view().await["rated"] == true
    };

    assert!(forfeit(&ann, &bo, 1).await && forfeit(&bo, &ann, 1).await);
    assert!(forfeit(&ann, &bo, 5).await, "a real attempt");
    assert!(forfeit(&ann, &app.guest().await, 1).await, "another opponent");
    app.advance(TimeDelta::hours(23)).await;
    assert!(!forfeit(&ann, &bo, 1).await && !forfeit(&bo, &ann, 1).await);
    app.advance(TimeDelta::hours(24)).await;
    assert!(forfeit(&ann, &bo, 1).await, "another day");

    let [third, fourth] = &queue(&app).await[..] else { panic!("two flags") };
    assert_eq!((&third["category"], count(&third["players"])), (&json!("repeated_forfeits"), 2));
    assert_eq!([third, fourth].map(|it| count(&it["evidence"]["forfeits"])), [3, 4]);
    assert_eq!(third["evidence"]["forfeits"][2]["matchId"], third["matchId"]);
    assert_eq!(stats(&bo).await["gamesPlayed"], 4);
}

use super::*;

#[tokio::test]
async fn a_lone_player_gets_a_bot_after_five_seconds() {
    let app = TestApp::start().await;
    let ann = rated(&app, 1400).await;
    let began = app.now();
    let call = queued(&app, &ann, json!({"difficulty": "medium"})).await;

    app.skip(TimeDelta::milliseconds(4999)).await;
    assert_eq!(matches_of(&ann).await.len(), 0);
    app.skip(TimeDelta::milliseconds(1)).await;
    let found = call.answer().await;

    let bot = &found["opponent"];
    assert_eq!(
        json!([found["opponentFound"], found["aiOpponent"], bot["isAI"]]),
        json!([false, true, true])
    );
    assert!(bot["elo"].as_u64().unwrap().abs_diff(1400) <= 50);
    assert_eq!(bot["displayName"].as_str().unwrap().split(' ').count(), 2);
    let view = Chair::take(&ann, &found["matchId"]).await.view().await;
    assert_eq!(time(&view["startedAt"]), began + seconds(5));
}

#[tokio::test]
async fn a_bot_s_moves_appear_at_refresh_at_and_cost_no_write() {
    let app = TestApp::start().await;
    let ann = versus_bot(&app.guest().await).await;
    app.drain().await;
    let before = app.meter();

    let mut view = ann.view().await;
    for made in 0..3 {
        let due = time(&view["refreshAt"]);
        app.skip(due - app.now() - TimeDelta::milliseconds(1)).await;
        assert_eq!(count(&ann.view().await["gameState"]["player2Moves"]), made);
        app.skip(TimeDelta::milliseconds(1)).await;

        let next = ann.view().await;
        let latest = &next["gameState"]["player2Moves"][made];
        assert_eq!(latest["timestamp"], due.timestamp_millis());
        assert!(latest["row"].as_u64().unwrap() > 4);
        assert!(next["version"].as_u64() > view["version"].as_u64());
        view = next;
    }
    assert_eq!(app.meter().since(&before).writes, 0);
}

#[tokio::test]
async fn a_bot_finishes_and_the_match_is_rated_though_nobody_opens_it() {
    let app = TestApp::start().await;
    let ann = versus_bot(&app.guest().await).await;
    ann.fill(1).await;

    app.advance(minutes(30)).await;

    let record = stats(&ann.player).await;
    assert_eq!(json!([record["gamesPlayed"], record["losses"]]), json!([1, 1]));
    let view = ann.view().await;
    assert_won(&view, 2, "completion");
    assert_eq!(view["result"]["newElos"]["player1"], record["elo"]);
    let last_move = view["gameState"]["player2Moves"].as_array().unwrap().last().unwrap();
    assert_eq!(last_move["timestamp"], time(&view["completedAt"]).timestamp_millis());
}

#[tokio::test]
async fn beating_a_bot_counts_below_1800_and_not_from_there() {
    let app = TestApp::start().await;
    for (elo, games) in [(1799, 1), (1800, 0)] {
        let ann = versus_bot(&rated(&app, elo).await).await;
        assert_eq!(ann.finish_fairly(&app).await["rated"], games == 1);
        app.drain().await;

        let record = stats(&ann.player).await;
        assert_eq!(record["wins"], games);
        assert_eq!(record["elo"], 1800);
    }
}

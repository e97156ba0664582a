use super::*;

#[tokio::test]
async fn two_players_are_matched_play_to_the_end_and_see_their_ratings_change() {
    let app = TestApp::start().await;
    let (ann, bo) = ranked(&app).await;
    ann.fill(10).await;
    app.skip(seconds(40)).await;

    assert_won(&bo.finish().await, 2, "completion");
    app.drain().await;

    let view = ann.view().await;
    assert_eq!(view["result"]["eloChanges"], json!({"player1": -16, "player2": 16}));
    assert_eq!(view["result"]["newElos"], json!({"player1": 984, "player2": 1016}));
    assert_eq!((time(&view["completedAt"]), &view["refreshAt"]), (app.now(), &Value::Null));
    let (hers, his) = (stats(&ann.player).await, stats(&bo.player).await);
    assert_eq!(hers, json!({"elo": 984, "gamesPlayed": 1, "wins": 0, "losses": 1, "draws": 0}));
    assert_eq!(his, json!({"elo": 1016, "gamesPlayed": 1, "wins": 1, "losses": 0, "draws": 0}));
}

#[tokio::test]
async fn a_third_error_loses_and_the_rest_of_the_batch_is_too_late() {
    let app = TestApp::start().await;
    let (ann, _) = private(&app).await;

    let answer =
        ann.play(&[ann.mistake(0), ann.mistake(1), ann.mistake(2), ann.answers[0].clone()]).await;

    assert_eq!(outcomes(&answer), ["wrong", "wrong", "wrong", "match_over"]);
    assert_won(&answer["match"], 2, "errors");
}

#[tokio::test]
async fn resigning_loses_and_cannot_be_answered_in_kind() {
    let app = TestApp::start().await;
    let (ann, bo) = private(&app).await;

    assert_won(&bo.send("resign").await.ok(), 1, "forfeit");
    assert_won(&ann.send("resign").await.ok(), 1, "forfeit");
}

#[tokio::test]
async fn after_an_hour_more_cells_win_and_equal_counts_draw() {
    let app = TestApp::start().await;
    let ((behind, ahead), (level, also_level)) = (ranked(&app).await, ranked(&app).await);
    for (chair, cells) in [(&behind, 1), (&ahead, 2), (&level, 3), (&also_level, 3)] {
        chair.fill(cells).await;
    }
    app.advance(minutes(59)).await;
    assert_eq!(behind.view().await["status"], "active");

    app.advance(minutes(2)).await;

    let drawn = json!({"elo": 1000, "gamesPlayed": 1, "wins": 0, "losses": 0, "draws": 1});
    assert_eq!(stats(&level.player).await, drawn);
    assert_won(&level.view().await, 0, "timeout");
    let view = behind.view().await;
    assert_won(&view, 2, "timeout");
    assert_eq!(time(&view["completedAt"]) - time(&view["startedAt"]), minutes(60));
}

#[tokio::test]
async fn a_match_with_no_move_in_five_minutes_is_abandoned_and_unrated() {
    let app = TestApp::start().await;
    let (ann, bo) = ranked(&app).await;

    app.advance(minutes(5)).await;

    let answer = ann.play(&ann.answers[..1]).await;
    assert_eq!(outcomes(&answer), ["match_over"]);
    assert_eq!(
        json!([answer["match"]["status"], answer["match"]["result"]]),
        json!(["abandoned", null])
    );
    assert_eq!(bo.update_elo().await.ok()["player2EloChange"], 0);
    assert_eq!(stats(&bo.player).await["gamesPlayed"], 0);
}

#[tokio::test]
async fn both_players_are_told_once_that_a_match_started_and_finished() {
    let app = TestApp::start().await;
    let (ann, bo) = ranked(&app).await;
    app.drain().await;
    app.faults().arrange(Fault::Repeated, "relay", 0, 1);
    ann.finish().await;
    app.advance(minutes(1)).await;

    for chair in [&ann, &bo] {
        for kind in ["match_started", "match_finished"] {
            let told = chair.player.notified(kind).await;
            assert_eq!((told.len(), &told[0]["matchId"]), (1, &json!(ann.id)));
        }
    }
}

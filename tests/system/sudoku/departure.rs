use super::*;

async fn leave(player: &Player) {
    player.retrying().delete("/api/me").await.ok();
}

#[tokio::test]
async fn a_deleted_player_forfeits_loses_their_name_and_is_skipped_in_the_rating() {
    let app = TestApp::start().await;
    let (old_ann, old_bo) = private(&app).await;
    old_ann.finish().await;
    let (ann, bo) = ranked_between(&app, &old_ann.player, &old_bo.player).await;
    tokio::join!(ann.fill(1), bo.fill(1));

    leave(&ann.player).await;
    app.advance(minutes(1)).await;

    let view = bo.view().await;
    assert_won(&view, 2, "forfeit");
    assert_eq!(view["result"]["eloChanges"], json!({"player1": 0, "player2": 16}));
    assert_won(&old_bo.view().await, 1, "completion");
    let names: Vec<_> = matches_of(&bo.player)
        .await
        .iter()
        .map(|it| it["players"][0]["displayName"].clone())
        .collect();
    assert_eq!(names, ["Former player"; 2]);
    bo.send("rematch").await.refused(400, "FAILED_PRECONDITION");
}

#[tokio::test]
async fn a_deleted_player_leaves_the_queue_and_their_lobby_and_starts_nothing() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    practise(&ann).await;
    let lobby = open_lobby(&ann).await;
    let call = queued(&app, &ann, patient()).await;

    leave(&ann).await;

    assert_eq!(call.answer().await["matchId"], Value::Null);
    join(&bo, &lobby).await.refused(404, "NOT_FOUND");
    let easy = json!({"difficulty": "easy"});
    for reply in [
        ann.call("matchmaking", easy.clone()).await,
        ann.call("createPrivateMatch", easy.clone()).await,
        ann.post("/api/sudoku/practice", easy).await,
        join(&ann, &open_lobby(&bo).await).await,
    ] {
        reply.refused(401, "UNAUTHENTICATED");
    }
    app.advance(minutes(1)).await;
    let left = app.context().scan(parlor_functions::tables::SUDOKU, None, 100).await.unwrap();
    assert!(left.items.iter().all(|row| !row.key().pk.contains(&ann.uid)));
}

#[tokio::test]
async fn an_export_holds_the_player_s_matches_moves_and_bot() {
    let app = TestApp::start().await;
    let ann = practise(&app.guest().await).await;
    ann.finish().await;

    let export = ann.player.get("/api/me/export").await.ok()["sudoku"].take();

    let only = &export["matches"][0];
    assert_eq!(json!([only["matchId"], count(&only["moves"])]), json!([ann.id, 18]));
    assert_eq!(export["aiProfile"]["gamesPlayed"], 1);
}

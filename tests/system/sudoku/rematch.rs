use super::*;

#[tokio::test]
async fn a_rematch_starts_once_both_have_asked_and_is_unrated() {
    let app = TestApp::start().await;
    let (ann, bo) = ranked(&app).await;
    bo.send("rematch").await.refused(400, "FAILED_PRECONDITION");
    let first = ann.finish().await;
    app.drain().await;

    for _ in 0..2 {
        assert_eq!(bo.send("rematch").await.ok(), json!({"matchId": null}));
    }
    assert_eq!(ann.view().await["rematch"], json!({"requestedBy": 2, "matchId": null}));
    let id = ann.send("rematch").await.ok()["matchId"].take();

    assert_eq!(bo.send("rematch").await.ok()["matchId"], id);
    assert_eq!(bo.view().await["rematch"], json!({"requestedBy": 2, "matchId": id}));
    let second = Chair::take(&bo.player, &id).await.finish().await;
    assert_eq!(
        json!([second["type"], second["you"], second["players"][1]["elo"]]),
        json!(["private", 2, 984])
    );
    assert_ne!(second["gameState"]["initialBoard"], first["gameState"]["initialBoard"]);
    app.advance(minutes(1)).await;
    assert_eq!(stats(&bo.player).await["gamesPlayed"], 1);
}

#[tokio::test]
async fn both_asking_at_once_make_one_rematch() {
    let app = TestApp::start().await;
    let (ann, bo) = private(&app).await;
    ann.finish().await;

    join_all([&ann, &bo, &ann, &bo].map(|chair| chair.send("rematch"))).await;

    assert_eq!((matches_of(&ann.player).await.len(), matches_of(&bo.player).await.len()), (2, 2));
}

#[tokio::test]
async fn the_same_bot_accepts_at_once_and_plays_for_no_points() {
    let app = TestApp::start().await;
    let ann = versus_bot(&app.guest().await).await;
    let first = ann.finish().await;

    let again = Chair::take(&ann.player, &ann.send("rematch").await.ok()["matchId"]).await;
    app.advance(minutes(30)).await;

    let second = again.view().await;
    assert_won(&second, 2, "completion");
    assert_eq!([&second["type"], &second["players"][1]], [&json!("ai"), &first["players"][1]]);
    assert_eq!(stats(&ann.player).await["gamesPlayed"], 1);
}

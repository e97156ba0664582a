use super::*;

#[tokio::test]
async fn an_unanswered_claim_wins_though_nobody_is_looking() {
    let app = TestApp::start().await;
    let (ann, bo) = ranked(&app).await;
    bo.fill(1).await;
    app.skip(seconds(59)).await;
    assert_eq!(ann.fill(1).await["opponentIdle"], false);
    ann.send("claim").await.refused(400, "OPPONENT_NOT_IDLE");
    app.skip(seconds(1)).await;
    assert_eq!(
        [&ann.view().await["opponentIdle"], &bo.view().await["opponentIdle"]],
        [true, false]
    );

    let claim = ann.send("claim").await.ok()["claim"].take();
    assert_eq!((&claim["by"], time(&claim["expiresAt"])), (&json!(1), app.now() + seconds(60)));
    app.advance(seconds(90)).await;

    assert_eq!(stats(&ann.player).await["wins"], 1);
    let view = bo.send("here").await.ok();
    assert_won(&view, 1, "forfeit");
    assert_eq!([&view["completedAt"], &view["claim"]], [&claim["expiresAt"], &Value::Null]);
}

#[tokio::test]
async fn a_here_or_a_move_answers_a_claim() {
    let app = TestApp::start().await;
    let ((ann, bo), (cy, di)) = (private(&app).await, private(&app).await);
    app.skip(seconds(60)).await;
    ann.send("claim").await.ok();
    cy.send("claim").await.ok();
    app.skip(seconds(59)).await;

    assert_eq!(bo.view().await["claim"]["by"], 1);
    bo.send("here").await.ok();
    di.fill(1).await;
    app.advance(seconds(30)).await;

    for view in [ann.view().await, cy.view().await] {
        assert_eq!(
            json!([view["status"], view["claim"], view["opponentIdle"]]),
            json!(["active", null, false])
        );
    }
}

#[tokio::test]
async fn a_bot_cannot_be_claimed_against() {
    let app = TestApp::start().await;
    let ann = versus_bot(&app.guest().await).await;
    app.skip(seconds(61)).await;
    ann.send("claim").await.refused(400, "OPPONENT_NOT_IDLE");
}

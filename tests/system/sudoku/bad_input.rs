use super::*;

#[tokio::test]
async fn a_bad_call_names_its_field_and_changes_nothing() {
    let app = TestApp::start().await;
    let ann = app.named("Ann").await;
    app.drain().await;
    let before = app.meter();

    for (name, data, complaint) in [
        ("matchmaking", json!({}), "`difficulty` is required"),
        (
            "matchmaking",
            json!({"difficulty": "insane"}),
            "`difficulty` must be one of easy, medium, hard, expert",
        ),
        (
            "matchmaking",
            json!({"difficulty": "easy", "displayName": "Bo", "waitSeconds": 26}),
            "`waitSeconds` must be from 0 to 25",
        ),
        ("matchmaking", json!({"difficulty": "easy", "waitSeconds": i64::MIN}), "`waitSeconds`"),
        ("matchmaking", json!({"difficulty": "easy", "allowBot": "perhaps"}), "`allowBot`"),
        (
            "matchmaking",
            json!({"difficulty": "easy", "displayName": "x".repeat(51)}),
            "`displayName`",
        ),
        ("createPrivateMatch", json!({"difficulty": 3}), "`difficulty`"),
        (
            "createPrivateMatch",
            json!({"difficulty": "easy", "displayName": "a\nb"}),
            "`displayName`",
        ),
        ("joinPrivateMatch", json!({}), "`matchCode`"),
        ("joinPrivateMatch", json!({"inviteCode": "ABC"}), "`inviteCode`"),
        ("updateElo", json!({}), "`matchId` is required"),
    ] {
        let message = ann.call(name, data).await.refused(400, "INVALID_ARGUMENT");
        assert!(message.contains(complaint), "{name}: {message}");
    }
    let moody = json!({"difficulty": "easy", "personality": "moody"});
    let message = ann.post("/api/sudoku/practice", moody).await.refused(400, "INVALID_ARGUMENT");
    assert!(message.contains("`personality` must be one of cautious"), "{message}");
    for (query, field) in [("limit=0", "`limit`"), ("cursor=made-up", "`cursor`")] {
        let reply = ann.get(&format!("/api/sudoku/matches?{query}")).await;
        assert!(reply.refused(400, "INVALID_ARGUMENT").contains(field));
    }

    assert_eq!(app.meter().since(&before).writes, 0);
}

#[tokio::test]
async fn one_bad_move_refuses_its_whole_batch() {
    let app = TestApp::start().await;
    let (ann, _) = private(&app).await;
    let (good, before) = (&ann.answers[0], ann.view().await);

    for (moves, complaint) in [
        (json!(null), "`moves`"),
        (json!(vec![good; 101]), "`moves` may hold at most 100"),
        (json!([good, {"row": 9, "col": 0, "value": 1}]), "`moves[1].row` must be from 0 to 8"),
        (json!([good, {"row": 0, "col": -1, "value": 1}]), "`moves[1].col` must be from 0 to 8"),
        (json!([good, {"row": 0, "col": 256, "value": 1}]), "`moves[1].col` must be from 0 to 8"),
        (json!([good, {"row": 0, "col": 0, "value": 0}]), "`moves[1].value` must be from 1 to 9"),
        (json!([good, {"row": 0.5, "col": 0, "value": 1}]), "`moves[1].row`"),
        (json!([good, {"row": 0, "col": 0}]), "`moves[1].value` is required"),
    ] {
        let reply =
            ann.player.post(&format!("{}/moves", ann.path()), json!({"moves": moves})).await;
        let message = reply.refused(400, "INVALID_ARGUMENT");
        assert!(message.contains(complaint), "{message}");
    }

    assert_eq!(ann.view().await, before);
}

#[tokio::test]
async fn numbers_are_taken_as_text_or_with_a_point() {
    let app = TestApp::start().await;
    let (ann, _) = private(&app).await;
    let right = &ann.answers[0];
    let typed = json!({"row": right["row"].to_string(), "col": right["col"].as_f64(), "value": right["value"]});

    assert_eq!(outcomes(&ann.play(&[typed]).await), ["correct"]);
}

#[tokio::test]
async fn an_absurd_match_id_is_not_found() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    for id in ["a%23b", "a%2Fb", &"x".repeat(3000)] {
        ann.get(&format!("/api/sudoku/matches/{id}")).await.refused(404, "NOT_FOUND");
        ann.call("updateElo", json!({"matchId": id})).await.refused(404, "NOT_FOUND");
    }
}

use super::*;

async fn profile(player: &Player) -> Value {
    player.get("/api/sudoku/ai-profile").await.ok()
}

/// Fills the zone at a steady pace, unless the bot finishes first.
async fn play_at(app: &TestApp, chair: &Chair, pace: TimeDelta) -> Value {
    for answer in &chair.answers {
        app.skip(pace).await;
        chair.play(std::slice::from_ref(answer)).await;
    }
    chair.view().await
}

#[tokio::test]
async fn a_new_player_s_bot_is_balanced_and_knows_nothing() {
    let app = TestApp::start().await;
    let expected = json!({
        "userAvgSpeed": {"easy": null, "medium": null, "hard": null, "expert": null},
        "userAvgErrors": 0.0,
        "userWinRate": 0.0,
        "gamesPlayed": 0,
        "speedMultiplier": 1.0,
        "errorProbability": 0.05,
        "personality": "balanced",
    });
    assert_eq!(profile(&app.guest().await).await, expected);
}

#[tokio::test]
async fn the_bot_learns_the_player_s_pace_once_and_no_rating_changes() {
    let app = TestApp::start().await;
    let ann = practise(&app.guest().await).await;

    let view = play_at(&app, &ann, seconds(2)).await;

    assert_won(&view, 1, "completion");
    assert_eq!(json!([view["type"], view["rated"]]), json!(["ai", false]));
    let learnt = profile(&ann.player).await;
    assert_eq!(json!([learnt["gamesPlayed"], learnt["userWinRate"]]), json!([1, 1.0]));
    assert!((learnt["userAvgSpeed"]["easy"].as_f64().unwrap() - 2.0).abs() < 0.5, "{learnt}");
    ann.update_elo().await.ok();
    app.advance(minutes(1)).await;
    assert_eq!(profile(&ann.player).await, learnt);
    assert_eq!(stats(&ann.player).await["gamesPlayed"], 0);

    // Left alone, the next bot needs about as long as the player did.
    let next = practise(&ann.player).await;
    app.skip(seconds(3 * 2 * 18)).await;
    assert_won(&next.view().await, 2, "completion");
}

#[tokio::test]
async fn a_game_that_nobody_opens_again_is_still_counted() {
    let app = TestApp::start().await;
    let (swept, returning) =
        (practise(&app.guest().await).await, practise(&app.guest().await).await);
    app.skip(minutes(59)).await;

    assert_ne!(practise(&returning.player).await.id, returning.id);
    assert_eq!(profile(&returning.player).await["gamesPlayed"], 1);

    app.advance(seconds(1)).await;
    assert_eq!(profile(&swept.player).await["gamesPlayed"], 1);
    assert_eq!(profile(&returning.player).await["gamesPlayed"], 1);
}

#[tokio::test]
async fn asking_again_returns_the_identical_running_match_and_the_personality_is_kept() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    let start = async |body| ann.post("/api/sudoku/practice", body).await.ok()["matchId"].take();
    let bold = json!({"difficulty": "easy", "personality": "Aggressive"});

    let (first, twin) = tokio::join!(start(bold.clone()), start(bold.clone()));

    assert_eq!([&twin, &start(json!({"difficulty": "easy"})).await], [&first; 2]);
    assert_eq!(profile(&ann).await["personality"], "aggressive");
    assert_ne!(start(json!({"difficulty": "hard"})).await, first);
    assert_ne!(start(json!({"difficulty": "easy", "personality": "cautious"})).await, first);
}

#[tokio::test]
async fn a_rematch_is_more_practice_against_the_same_name() {
    let app = TestApp::start().await;
    let ann = practise(&app.guest().await).await;
    let first = ann.send("resign").await.ok();

    let id = ann.send("rematch").await.ok()["matchId"].take();
    let second = Chair::take(&ann.player, &id).await.finish().await;

    assert_eq!(second["players"][1]["displayName"], first["players"][1]["displayName"]);
    assert_eq!(ann.view().await["rematch"]["matchId"], id);
    assert_eq!(profile(&ann.player).await["gamesPlayed"], 2);
}

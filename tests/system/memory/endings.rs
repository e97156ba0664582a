//! The three endings, and Love Points.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::game::*;
use crate::app::TestApp;

#[tokio::test]
async fn the_game_ends_when_both_are_out_of_flips_and_pays_once() {
    let app = TestApp::start().await;
    let game = Game::start(&app, END).await;
    for cards in [[0, 1], [2, 3], MISS, MISS, MISS] {
        assert_eq!(game.take_turn(cards).await["gameCompleted"], false);
    }
    assert_eq!(game.love_points().await, 0);

    let last = play(&game.second, [4, 5], None).await.ok();

    assert_eq!((&last["gameCompleted"], &last["nextPlayerId"]), (&json!(true), &Value::Null));
    let puzzle = &last["puzzle"];
    assert_eq!([&puzzle["gamePhase"], &puzzle["endReason"]], ["completed", "out_of_flips"]);
    assert_eq!(puzzle["winnerId"], game.second.uid);
    assert_eq!([&puzzle["lovePoints"], &game.love_points().await], [30, 30]);

    assert_eq!(play(&game.second, [4, 5], None).await.ok(), last);
    app.advance(hours(8 * 24)).await;
    assert_eq!(&state(&game.first).await["puzzle"], puzzle);
    assert_eq!(game.love_points().await, 30);
    assert_eq!(game.notified(&app, "puzzle_completed").await, [1, 1]);
}

/// Plays as people do, knowing only the faces that the API has shown.
#[tokio::test]
async fn a_waiting_puzzle_pauses_resumes_and_is_played_until_the_board_is_clear() {
    let app = TestApp::start().await;
    let game = Game::couple(&app).await;
    game.first.post(ROOT, json!({"whenBothOut": "wait"})).await.ok();
    let mut remembered: BTreeMap<u8, Value> = BTreeMap::new();
    let mut unseen = 0..16;
    let mut pauses = 0;

    let puzzle = loop {
        let mut now = state(&game.first).await;
        if now["puzzle"]["gamePhase"] == "completed" {
            break now["puzzle"].take();
        }
        if now["puzzle"]["turnExpiresAt"].is_null() {
            assert_eq!([&now["isMyTurn"], &now["canPlay"]], [true, false]);
            let [reminders, _] = game.notified(&app, "your_turn").await;
            app.advance(time(&now["refreshAt"]) - app.now()).await;
            assert_eq!(game.notified(&app, "your_turn").await[0], reminders + 1);
            pauses += 1;
            continue;
        }
        let mover = if now["isMyTurn"] == true { &game.first } else { &game.second };
        let one = unseen.next().or(remembered.keys().next().copied()).unwrap();
        let face = flip(mover, one).await.ok()["card"]["pairId"].take();
        let twin = remembered.iter().find(|&(&card, seen)| card != one && *seen == face);
        let other = twin.map(|(&card, _)| card).or_else(|| unseen.next()).unwrap();
        let mut outcome = play(mover, [one, other], None).await.ok();
        remembered.extend([(one, face), (other, outcome["flipped"][1]["pairId"].take())]);
        if outcome["matchFound"] == true {
            remembered.retain(|&card, _| card != one && card != other);
        }
    };

    assert!(pauses > 0);
    assert_eq!((&puzzle["endReason"], &puzzle["matchedPairs"]), (&json!("cleared"), &json!(8)));
    assert!(puzzle["cards"].as_array().unwrap().iter().all(|card| card["emoji"].is_string()));
    app.advance(hours(8 * 24)).await;
    assert_eq!([&puzzle["lovePoints"], &game.love_points().await], [130, 130]);
    assert_eq!(game.notified(&app, "puzzle_completed").await, [1, 1]);
}

#[tokio::test]
async fn an_expiry_is_saved_and_paid_by_whatever_meets_it_first() {
    let app = TestApp::start().await;
    let mut games = Vec::new();
    for _ in 0..4 {
        let game = Game::start(&app, END).await;
        game.take_turn([0, 1]).await;
        game.take_turn([2, 3]).await;
        games.push(game);
    }
    app.skip(hours(7 * 24)).await;

    let read = state(&games[0].first).await["puzzle"].take();
    assert_eq!((&read["endReason"], &read["winnerId"]), (&json!("expired"), &Value::Null));
    assert_eq!(games[1].first.list(ROOT).await.unwrap()[0]["gamePhase"], "completed");
    play(&games[2].first, [4, 5], None).await.refused(400, "GAME_NOT_ACTIVE");
    for (game, points) in games.iter().zip([20, 20, 20, 0]) {
        assert_eq!(game.love_points().await, points);
    }

    app.advance(hours(1)).await;
    for game in &games {
        assert_eq!(game.love_points().await, 20);
        assert_eq!(game.notified(&app, "puzzle_completed").await, [1, 1]);
    }
}

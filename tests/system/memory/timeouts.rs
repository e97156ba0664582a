//! What happens while nobody plays.

use chrono::TimeDelta;
use serde_json::{Value, json};

use super::game::*;
use crate::app::{START, TestApp};

const CHECK: &str = "/api/sync/memory-flip/timeout-check";

#[tokio::test]
async fn a_turn_left_for_five_hours_passes_and_the_partner_is_notified_once() {
    let app = TestApp::start().await;
    let game = Game::start(&app, END).await;

    app.advance(hours(5) - TimeDelta::seconds(1)).await;
    assert_eq!(game.notified(&app, "your_turn").await, [0, 0]);
    app.advance(TimeDelta::seconds(1)).await;
    assert_eq!(game.notified(&app, "your_turn").await, [0, 1]);
    app.advance(TimeDelta::minutes(1)).await;

    let state = state(&game.second).await;
    assert_eq!([&state["isMyTurn"], &state["canPlay"]], [true, true]);
    assert_eq!([&state["puzzle"]["turnNumber"], &state["myFlipsRemaining"]], [2, 6]);
    assert_eq!(game.notified(&app, "your_turn").await, [0, 1]);
}

#[tokio::test]
async fn a_read_gives_the_same_state_whether_or_not_the_schedule_ever_ran() {
    // Both hosts have one seed, and so the same players.
    let (swept, unswept) = (TestApp::start().await, TestApp::start().await);
    let games = [Game::start(&swept, WAIT).await, Game::start(&unswept, WAIT).await];
    for game in &games {
        game.take_turn([0, 1]).await;
        game.miss(4).await;
        flip(&game.second, 7).await.ok();
    }

    for steps in [1, 1, 10, 45] {
        for _ in 0..steps {
            swept.advance(hours(3)).await;
        }
        unswept.skip(hours(3 * steps)).await;
        assert_eq!(state(&games[0].second).await, state(&games[1].second).await);
    }
    assert_eq!([games[0].love_points().await, games[1].love_points().await], [10, 10]);
}

#[tokio::test]
async fn six_days_of_absence_are_played_out_in_one_step() {
    let app = TestApp::start().await;
    let game = Game::start(&app, END).await;
    flip(&game.first, 0).await.ok();

    app.advance(hours(6 * 24)).await;

    assert_eq!(game.notified(&app, "your_turn").await, [1, 1]);
    let state = state(&game.first).await;
    let (puzzle, start) = (&state["puzzle"], time(&json!(START)));
    assert_eq!(puzzle["turnNumber"], 1 + 144 / 5);
    assert_eq!(puzzle["currentPlayerId"], game.first.uid);
    assert_eq!(time(&puzzle["turnStartedAt"]), start + hours(140));
    assert_eq!(time(&puzzle["turnExpiresAt"]), start + hours(145));
    assert_eq!([&puzzle["player1FlipsRemaining"], &puzzle["player2FlipsRemaining"]], [4, 6]);
    assert_eq!((&puzzle["pendingCard"], &state["moves"]), (&Value::Null, &json!([])));
    assert_eq!(play(&game.first, [2, 3], Some(29)).await.ok()["matchFound"], true);
}

#[tokio::test]
async fn a_couple_that_stays_away_gets_one_reminder_each_until_someone_moves() {
    let app = TestApp::start().await;
    let game = Game::start(&app, END).await;

    for _ in 0..6 {
        app.advance(hours(5)).await;
        state(&game.first).await;
    }
    assert_eq!(game.notified(&app, "your_turn").await, [1, 1]);

    game.miss(1).await;
    assert_eq!(game.notified(&app, "your_turn").await, [1, 2]);
    app.advance(hours(5)).await;
    assert_eq!(game.notified(&app, "your_turn").await, [2, 2]);
}

#[tokio::test]
async fn a_timeout_check_covers_the_callers_puzzles_or_everyones_for_an_operator() {
    let app = TestApp::start().await;
    let mut games = Vec::new();
    for _ in 0..3 {
        games.push(Game::start(&app, END).await);
    }
    let (own, operator) = (&games[0].first, app.operator());
    let report = |count| json!({"timedOutPuzzles": count, "advanced": vec![TODAY; count]});
    assert_eq!(own.post(CHECK, json!({})).await.ok(), report(0));

    app.skip(hours(5)).await;

    app.anonymous().post(CHECK, json!({})).await.refused(401, "UNAUTHENTICATED");
    assert_eq!(app.guest().await.post(CHECK, json!({})).await.ok(), report(0));
    assert_eq!(own.post(CHECK, json!({})).await.ok(), report(1));
    assert_eq!(own.post(CHECK, json!({})).await.ok(), report(0));
    assert_eq!(operator.post(CHECK, json!({})).await.ok(), report(2));
    assert_eq!(operator.post(CHECK, json!({})).await.ok(), report(0));
    for game in &games {
        assert_eq!(game.notified(&app, "your_turn").await, [0, 1]);
    }
}

//! Every error of a flip or a move. Each request also breaks the rules that are checked later.

use parlor::client::Method;
use serde_json::{Value, json};

use super::game::*;
use crate::app::TestApp;

const NONSENSE: [u8; 2] = [0, 99];

#[tokio::test]
async fn each_refusal_has_its_status_and_fields_in_the_order_of_the_checks() {
    let app = TestApp::start().await;
    let game = Game::start(&app, WAIT).await;
    let Game { first, second, .. } = &game;
    let (single, path) = (app.guest().await, format!("{ROOT}/move"));
    play(first, [0, 1], None).await.ok();
    let before = state(first).await;

    let missing = single.post(&path, json!({"card1Id": "card_0", "card2Id": " "})).await;
    assert!(missing.refused(400, "MISSING_FIELDS").contains("`puzzleId` and `card2Id`"));
    assert_eq!(missing.body["fields"], json!(["puzzleId", "card2Id"]));
    assert_eq!(missing.body["success"], false);
    play(&single, NONSENSE, Some(9)).await.refused(404, "NO_COUPLE");
    let undealt =
        json!({"puzzleId": "puzzle_2040-01-03", "card1Id": "x", "card2Id": "x", "turnNumber": 9});
    first.post(&path, undealt).await.refused(404, "PUZZLE_NOT_FOUND");

    for (turn, status, code) in [(Some(1), 409, "STALE_TURN"), (Some(2), 403, "NOT_YOUR_TURN")] {
        let reply = play(first, NONSENSE, turn).await;
        reply.refused(status, code);
        assert_eq!(reply.body["currentPlayerId"], second.uid);
        assert_eq!(time(&reply.body["turnExpiresAt"]), app.now() + hours(5));
    }
    assert!(play(second, NONSENSE, None).await.refused(400, "INVALID_CARDS").contains("`card2Id`"));
    play(second, [0, 0], None).await.refused(400, "INVALID_CARDS");
    play(second, [5, 5], None).await.refused(400, "INVALID_CARDS");
    play(second, [5, 0], None).await.refused(400, "CARD_ALREADY_MATCHED");
    assert_eq!(state(first).await, before);

    app.skip(hours(5)).await;
    for turn in [None, Some(2)] {
        let late = play(second, NONSENSE, turn).await;
        late.refused(403, "TURN_EXPIRED");
        assert_eq!(late.body["currentPlayerId"], first.uid);
        assert_eq!(time(&late.body["turnExpiresAt"]), app.now() + hours(5));
    }

    game.miss(5).await;
    let paused = play(first, NONSENSE, None).await;
    paused.refused(403, "INSUFFICIENT_FLIPS");
    assert_eq!(time(&paused.body["flipsResetAt"]), app.now() + hours(5));
    let waiting = play(second, NONSENSE, None).await;
    waiting.refused(403, "NOT_YOUR_TURN");
    assert_eq!(waiting.body.get("turnExpiresAt"), Some(&Value::Null));

    app.skip(hours(7 * 24)).await;
    play(first, NONSENSE, None).await.refused(400, "GAME_NOT_ACTIVE");
    play(second, NONSENSE, None).await.refused(400, "GAME_NOT_ACTIVE");
    play(first, NONSENSE, Some(1)).await.refused(409, "STALE_TURN");
    assert_eq!(play(first, [0, 1], Some(1)).await.ok()["matchFound"], true);
}

#[tokio::test]
async fn a_flip_is_checked_as_a_move_is() {
    let app = TestApp::start().await;
    let Game { first, second, .. } = Game::start(&app, END).await;
    let path = format!("{ROOT}/flip");
    play(&first, [0, 1], None).await.ok();

    second.post(&path, json!({"puzzleId": TODAY})).await.refused(400, "MISSING_FIELDS");
    let late = json!({"puzzleId": TODAY, "cardId": "card_2", "turnNumber": 1});
    second.post(&path, late).await.refused(409, "STALE_TURN");
    flip(&first, 99).await.refused(403, "NOT_YOUR_TURN");
    assert!(flip(&second, 99).await.refused(400, "INVALID_CARDS").contains("`cardId`"));
    flip(&second, 0).await.refused(400, "CARD_ALREADY_MATCHED");
    app.skip(hours(5)).await;
    flip(&second, 2).await.refused(403, "TURN_EXPIRED");
}

#[tokio::test]
async fn bad_input_names_its_field_and_changes_nothing() {
    let app = TestApp::start().await;
    let Game { first, .. } = Game::start(&app, END).await;
    let before = state(&first).await;
    let with = async |field: &str, value: Value| {
        let mut body = json!({"puzzleId": TODAY, "card1Id": "card_0", "card2Id": "card_1"});
        body[field] = value;
        first.post(&format!("{ROOT}/move"), body).await
    };

    for turn in [json!(-1), json!(1.5), json!("soon"), json!(1_u64 << 40), json!([1])] {
        let message = with("turnNumber", turn).await.refused(400, "INVALID_ARGUMENT");
        assert!(message.contains("`turnNumber`"), "{message}");
    }
    assert!(
        with("card1Id", json!({})).await.refused(400, "INVALID_ARGUMENT").contains("`card1Id`")
    );
    for id in ["couple", "puzzle_2040-1-2", "a#b/c", &"x".repeat(3000)] {
        with("puzzleId", json!(id)).await.refused(404, "PUZZLE_NOT_FOUND");
        with("card1Id", json!(id)).await.refused(400, "INVALID_CARDS");
        let escaped = id.replace('#', "%23").replace('/', "%2F");
        first.get(&format!("{ROOT}/{escaped}")).await.refused(404, "PUZZLE_NOT_FOUND");
    }
    let broken = first.request(Method::POST, &format!("{ROOT}/move")).body("{\"puzzleId\":");
    first.send(broken).await.refused(400, "INVALID_ARGUMENT");
    first.get(&format!("{ROOT}?cursor=forged")).await.refused(400, "INVALID_ARGUMENT");
    play(&app.anonymous(), [0, 1], None).await.refused(401, "UNAUTHENTICATED");
    assert_eq!(state(&first).await, before);

    assert_eq!(with("turnNumber", json!("1.0")).await.ok()["matchFound"], true);
}

//! Nobody learns a face that they have not turned over, or anything of another couple.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::game::*;
use crate::app::TestApp;

/// The positions of the cards whose face appears anywhere in `value`.
fn faces_in(value: &Value) -> BTreeSet<u64> {
    match value {
        Value::Object(card) if card.contains_key("emoji") => {
            assert_eq!(card["emoji"].is_null(), card["pairId"].is_null());
            card["position"].as_u64().filter(|_| !card["emoji"].is_null()).into_iter().collect()
        }
        Value::Object(fields) => fields.values().flat_map(faces_in).collect(),
        Value::Array(items) => items.iter().flat_map(faces_in).collect(),
        _ => BTreeSet::new(),
    }
}

/// All that a couple is told during a game that turns over cards 0 to 3 only.
async fn transcript(faces: [u8; 16]) -> Vec<Value> {
    let app = TestApp::start().await;
    let game = Game::couple(&app).await;
    game.lay_out(&app, faces, END).await;
    let Game { first, second, .. } = &game;
    let mut socket = second.socket().await;

    let mut told = vec![first.post(ROOT, json!({})).await.body];
    for reply in [
        flip(first, 0).await,
        flip(first, 9).await,
        play(first, [8, 9], None).await,
        play(second, [8, 9], None).await,
        play(first, [0, 1], None).await,
        play(second, [0, 9], None).await,
        play(second, [2, 3], None).await,
    ] {
        told.push(reply.body);
    }
    for _ in 0..3 {
        told.push(socket.next("puzzle").await);
    }
    app.advance(hours(7 * 24)).await;
    told.extend([state(first).await, state(second).await, first.get(ROOT).await.ok()]);
    told.push(first.get("/api/me/export").await.ok()["memoryFlip"].take());
    assert!(told.last().is_some_and(|export| export["puzzles"][0].is_object()));
    told
}

#[tokio::test]
async fn puzzles_that_differ_only_face_down_give_identical_responses() {
    let one = transcript([0, 0, 1, 2, 1, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7]).await;
    let other = transcript([0, 0, 1, 2, 20, 19, 18, 17, 16, 2, 1, 16, 17, 18, 19, 20]).await;

    assert_eq!(one, other);
    assert_eq!(faces_in(&json!(one)), [0, 1, 2, 3].into());
}

#[tokio::test]
async fn turning_over_one_card_and_then_another_does_not_show_a_third() {
    let app = TestApp::start().await;
    let Game { first, second, .. } = Game::start(&app, END).await;

    let turned = flip(&first, 0).await.ok();
    assert_eq!(faces_in(&turned), [0].into());
    assert_eq!(flip(&first, 0).await.ok(), turned);
    for refused in [flip(&first, 2).await, play(&first, [2, 4], None).await] {
        refused.refused(400, "INVALID_CARDS");
        assert_eq!(refused.body["pendingCardId"], "card_0");
        assert_eq!(faces_in(&refused.body), [].into());
    }
    assert_eq!(faces_in(&state(&first).await), [0].into());
    assert_eq!(faces_in(&state(&second).await), [].into());

    assert_eq!(faces_in(&play(&first, [2, 0], None).await.ok()), [0, 2].into());
    flip(&first, 4).await.refused(403, "NOT_YOUR_TURN");
    assert_eq!(faces_in(&state(&second).await), [0, 2].into());

    play(&second, [4, 6], None).await.ok();
    assert_eq!(faces_in(&state(&first).await), [4, 6].into());
    assert_eq!(faces_in(&play(&first, [2, 0], Some(1)).await.ok()), [4, 6].into());
}

#[tokio::test]
async fn two_couples_have_their_own_decks_under_one_id() {
    let app = TestApp::start().await;
    let (ours, theirs) = (Game::couple(&app).await, Game::couple(&app).await);
    let mut decks = Vec::new();

    for game in [&ours, &theirs] {
        let started = game.first.post(ROOT, json!({})).await.ok();
        assert_eq!(
            (&started["puzzle"]["id"], &started["isNewPuzzle"]),
            (&json!(TODAY), &json!(true))
        );
        let mut seen = Vec::new();
        for card in [0, 2, 4] {
            let flipped = game.take_turn([card, card + 1]).await["flipped"].take();
            seen.extend([flipped[0]["emoji"].clone(), flipped[1]["emoji"].clone()]);
        }
        decks.push(seen);
    }

    assert_ne!(decks[0], decks[1]);
    let all_we_see = json!([state(&ours.first).await, ours.first.get(ROOT).await.ok()]).to_string();
    assert!(!all_we_see.contains(&theirs.first.uid) && !all_we_see.contains(&theirs.second.uid));
    let old = "puzzle_2040-01-01";
    theirs.first.post(ROOT, json!({"id": old})).await.ok();
    app.skip(hours(24)).await;
    ours.first.get(&format!("{ROOT}/{old}")).await.refused(404, "PUZZLE_NOT_FOUND");
    let cursor = theirs.first.get(&format!("{ROOT}?limit=1")).await.ok()["cursor"].take();
    let borrowed = ours.first.get(&format!("{ROOT}?cursor={}", cursor.as_str().unwrap())).await;
    borrowed.refused(400, "INVALID_ARGUMENT");
    app.guest().await.get(&format!("{ROOT}/{TODAY}")).await.refused(404, "NO_COUPLE");
}

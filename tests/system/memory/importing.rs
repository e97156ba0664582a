//! The operator's route for couples.

use serde_json::json;

use super::game::*;
use crate::app::TestApp;

const PATH: &str = "/api/admin/couples/old-7";

#[tokio::test]
async fn an_imported_couple_plays_and_keeps_its_points_when_imported_again() {
    let app = TestApp::start().await;
    let mut players = app.guests(2).await;
    players.sort_by_key(|player| player.uid.clone());
    let game =
        Game { couple_id: "old-7".into(), first: players[0].clone(), second: players[1].clone() };
    let body = json!({"user1Id": game.second.uid, "user2Id": game.first.uid, "lovePoints": 500});
    let withdrawn = invite(&game.first).await;

    game.first.put(PATH, body.clone()).await.refused(403, "PERMISSION_DENIED");
    assert_eq!(app.operator().put(PATH, body.clone()).await.ok()["lovePoints"], 500);

    assert_eq!(game.second.get("/api/couples/me").await.ok()["coupleId"], "old-7");
    join(&*app.guest().await, &withdrawn).await.refused(404, "INVALID_CODE");
    game.lay_out(&app, SIDE_BY_SIDE, END).await;
    game.take_turn([0, 1]).await;
    game.miss(5).await;
    assert_eq!(app.operator().put(PATH, body).await.ok()["lovePoints"], 510);
    assert_eq!(game.love_points().await, 510);
}

#[tokio::test]
async fn a_partner_need_not_have_signed_in_and_an_id_is_free_again_after_leaving() {
    let app = TestApp::start().await;
    let (operator, ann, bob) = (app.operator(), app.guest().await, app.guest().await);
    let with_stranger = |uid: &str| json!({"user1Id": uid, "user2Id": "not-here-yet"});
    operator.put(PATH, with_stranger(&ann.uid)).await.ok();
    assert_eq!(ann.get("/api/couples/me").await.ok()["partnerName"], "Your partner");
    state(&ann).await;

    operator.put(PATH, with_stranger(&bob.uid)).await.refused(409, "ALREADY_EXISTS");
    let twice = operator.put("/api/admin/couples/other", with_stranger(&bob.uid)).await;
    twice.refused(409, "ALREADY_IN_COUPLE");
    assert_eq!(twice.body["uid"], "not-here-yet");
    bob.get("/api/couples/me").await.refused(404, "NO_COUPLE");

    ann.delete("/api/couples/me").await.ok();
    operator.put(PATH, with_stranger(&bob.uid)).await.ok();
    assert_eq!(bob.list(ROOT).await.unwrap().len(), 0);
}

#[tokio::test]
async fn a_bad_import_names_its_field() {
    let app = TestApp::start().await;
    let operator = app.operator();

    operator.put(PATH, json!({"user1Id": "a"})).await.refused(400, "MISSING_FIELDS");
    for (field, value) in [
        ("user2Id", json!("a")),
        ("user2Id", json!("b".repeat(3000))),
        ("user2Id", json!("b\u{0}c")),
        ("lovePoints", json!(-1)),
        ("lovePoints", json!(i64::MAX)),
    ] {
        let mut body = json!({"user1Id": "a", "user2Id": "b"});
        body[field] = value;
        let message = operator.put(PATH, body).await.refused(400, "INVALID_ARGUMENT");
        assert!(message.contains(field), "{message}");
    }
    let long = format!("{PATH}{}", "x".repeat(3000));
    let reply = operator.put(&long, json!({"user1Id": "a", "user2Id": "b"})).await;
    assert!(reply.refused(400, "INVALID_ARGUMENT").contains("`coupleId`"));
}

//! Inviting, joining and leaving.

use chrono::TimeDelta;
use parlor::host::Fault;
use parlor_functions::tables;
use parlor_rules::PlayerId;
use serde_json::{Value, json};

use super::game::*;
use crate::app::TestApp;

const ME: &str = "/api/couples/me";
/// What leaving keeps: for each of the two, whom they parted from.
const FORMER_PARTNERS: usize = 2;
const INVITE: &str = "/api/couples/invite";

async fn items_stored(app: &TestApp) -> usize {
    app.context().scan(tables::MEMORY, None, 1000).await.unwrap().items.len()
}

#[tokio::test]
async fn an_invite_makes_a_couple_and_can_be_asked_for_and_used_again() {
    let app = TestApp::start().await;
    let (ann, bob) = (app.named("Ann").await, app.named("Bob").await);
    ann.get(ME).await.refused(404, "NO_COUPLE");
    assert_eq!(ann.get(&format!("{ME}?optional=true")).await.ok(), Value::Null);

    let made = ann.post(INVITE, json!({})).await.ok();
    assert_eq!(time(&made["expiresAt"]), app.now() + hours(24));
    app.skip(hours(23)).await;
    assert_eq!(ann.post(INVITE, json!({})).await.ok(), made);
    join(&ann, &made["code"]).await.refused(400, "OWN_INVITE");

    let code = made["code"].as_str().unwrap().to_lowercase();
    let couple = join(&bob, &json!(format!(" {}-{} ", &code[..3], &code[3..]))).await.ok();

    let id = &couple["coupleId"];
    let with =
        |uid, name| json!({"coupleId": id, "partnerId": uid, "partnerName": name, "lovePoints": 0});
    assert_eq!(couple, with(&ann.uid, "Ann"));
    assert_eq!(ann.get(ME).await.ok(), with(&bob.uid, "Bob"));
    assert_eq!(join(&bob, &made["code"]).await.ok(), couple);
}

#[tokio::test]
async fn nobody_is_in_two_couples() {
    let app = TestApp::start().await;
    let [ann, bob, cat] = [app.guest().await, app.guest().await, app.guest().await];
    let [anns, bobs, cats] = [invite(&ann).await, invite(&bob).await, invite(&cat).await];
    join(&bob, &anns).await.ok();

    join(&cat, &anns).await.refused(404, "INVALID_CODE");
    join(&cat, &bobs).await.refused(404, "INVALID_CODE");
    for taken in [&ann, &bob] {
        join(taken, &cats).await.refused(409, "ALREADY_IN_COUPLE");
        taken.post(INVITE, json!({})).await.refused(409, "ALREADY_IN_COUPLE");
    }
    ann.delete(ME).await.ok();
    join(&cat, &bobs).await.refused(404, "INVALID_CODE");
    join(&bob, &cats).await.ok();
}

#[tokio::test]
async fn an_invite_expires_after_a_day() {
    let app = TestApp::start().await;
    let (ann, bob) = (app.guest().await, app.guest().await);
    let old = invite(&ann).await;

    app.skip(hours(24)).await;

    join(&bob, &old).await.refused(404, "INVALID_CODE");
    let new = invite(&ann).await;
    assert_ne!(new, old);
    join(&bob, &new).await.ok();
}

#[tokio::test]
async fn ten_wrong_codes_a_minute_is_the_limit() {
    let app = TestApp::start().await;
    let (ann, bob) = (app.guest().await, app.guest().await);
    let code = invite(&ann).await;
    join(&bob, &Value::Null).await.refused(400, "MISSING_FIELDS");
    assert!(
        join(&bob, &json!("#".repeat(3000))).await.refused(404, "INVALID_CODE").contains("`code`")
    );

    for _ in 0..10 {
        join(&bob, &json!("ZZZZZZ")).await.refused(404, "INVALID_CODE");
    }

    let limited = join(&bob, &code).await;
    limited.refused(429, "RESOURCE_EXHAUSTED");
    assert_eq!(limited.headers["retry-after"], "60");
    app.skip(TimeDelta::minutes(1)).await;
    join(&bob, &code).await.ok();
}

#[tokio::test]
async fn leaving_ends_the_couple_and_its_puzzles_for_both() {
    let app = TestApp::start().await;
    let game = Game::start(&app, END).await;
    game.take_turn([0, 1]).await;

    assert_eq!(game.first.delete(ME).await.ok(), json!({"success": true}));

    assert_eq!(items_stored(&app).await, FORMER_PARTNERS);
    game.second.get(ME).await.refused(404, "NO_COUPLE");
    game.second.delete(ME).await.refused(404, "NO_COUPLE");
    play(&game.second, [2, 3], None).await.refused(404, "NO_COUPLE");
    app.advance(hours(5)).await;
    assert_eq!(game.notified(&app, "your_turn").await, [0, 1]);

    join(&game.first, &invite(&game.second).await).await.ok();
    assert_eq!(state(&game.first).await["moves"], json!([]));
}

#[tokio::test]
async fn the_schedule_finishes_a_leaving_that_was_cut_off() {
    let app = TestApp::start().await;
    let game = Game::couple(&app).await;
    for _ in 0..30 {
        app.skip(hours(24)).await;
        game.lay_out(&app, SIDE_BY_SIDE, END).await;
    }
    // The day's first request writes a visit.
    game.first.get(ME).await.ok();

    app.faults().arrange(Fault::CutOff, "memory-flip", 0, 1);
    assert_ne!(game.first.delete(ME).await.status, 200);

    game.second.get(ROOT).await.refused(404, "NO_COUPLE");
    assert_eq!(items_stored(&app).await, 31 + FORMER_PARTNERS);
    app.advance(TimeDelta::minutes(1)).await;
    assert_eq!(items_stored(&app).await, FORMER_PARTNERS);
}

#[tokio::test]
async fn a_players_data_is_exported_whole_and_forgotten_whole() {
    let app = TestApp::start().await;
    let (ctx, game, single) = (app.context(), Game::start(&app, END).await, app.guest().await);
    let code = invite(&single).await;
    game.take_turn([0, 1]).await;
    let [coupled, inviting] = [&game.first, &single].map(|player| PlayerId::new(&player.uid));

    let (couple, puzzle) = (game.first.get(ME).await.ok(), state(&game.first).await);
    let exported = game.first.get("/api/me/export").await.ok()["memoryFlip"].take();
    assert_eq!(exported, json!({"invite": null, "couple": couple, "puzzles": [puzzle]}));
    assert_eq!(single.get("/api/me/export").await.ok()["memoryFlip"]["invite"]["code"], code);

    for uid in [&coupled, &inviting, &coupled] {
        parlor_memory::forget(&ctx, uid).await.unwrap();
    }
    assert_eq!(items_stored(&app).await, 0);
}

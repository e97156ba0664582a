use parlor::host::Fault;

use super::*;
use crate::{
    memory::game,
    play::table,
    push::{google::Google, register},
};

/// Ann and Bo, who have played, over an hour ago. Bo has a phone.
async fn acquainted() -> (TestApp, Google, [Player; 2]) {
    let google = Google::start().await;
    let app = TestApp::configured(|options| options.parameters = google.parameters()).await;
    let [ann, bo] = cast(&app, ["Ann", "Bo"]).await;
    play_sudoku(&ann, &bo).await;
    app.drain().await;
    app.advance(TimeDelta::hours(1)).await;
    register(&bo, "phone", "bo").await.ok();
    (app, google, [ann, bo])
}

#[tokio::test]
async fn an_invite_to_any_game_reaches_the_inbox_and_rings_until_its_lobby_closes() {
    let (app, google, [ann, bo]) = acquainted().await;
    let slow = json!({"clock": {"perTurnSeconds": 7200}});
    let lobbies = [
        ("sudoku", "Sudoku Duo", open_lobby(&ann).await["matchCode"].take(), 1800),
        (FOUR, "Four in a Row", table::create(&ann, FOUR, slow).await.ok()["code"].take(), 7200),
        ("memory", "Memory Flip", game::invite(&ann).await, 86_400),
    ];

    for (game, name, code, seconds) in lobbies {
        let expires_at = app.now() + TimeDelta::seconds(seconds);
        let sent = invite(&ann, &bo, &code).await.ok();

        assert_eq!(sent, json!({"uid": bo.uid, "game": game, "expiresAt": expires_at}));
        let inbox = told(&app, &bo, "invited").await;
        let filed = inbox.iter().find(|it| it["code"] == code).unwrap();
        assert_eq!(filed["message"], format!("Ann invited you to {name}."));
        assert_eq!(json!([filed["game"], filed["expiresAt"]]), json!([game, expires_at]));
        let [rung]: [Value; 1] = std::mem::take(&mut google.site().delivered).try_into().unwrap();
        assert_eq!(rung["android"]["ttl"], format!("{seconds}s"));
        assert_eq!(json!([rung["data"]["game"], rung["data"]["code"]]), json!([game, code]));
    }
}

#[tokio::test]
async fn an_invite_that_is_cut_off_arrives_and_no_repeat_sends_another() {
    let (app, google, [ann, bo]) = acquainted().await;
    let lobby = open_four(&ann).await;
    app.faults().arrange(Fault::CutOff, "account", 0, 1);

    invite(&ann, &bo, &lobby["code"]).await.refused(503, "UNAVAILABLE");

    assert_eq!(told(&app, &bo, "invited").await.len(), 1);
    app.skip(TimeDelta::seconds(1)).await;
    table::join(&bo, &lobby).await.ok();
    invite(&ann, &bo, &lobby["inviteUrl"]).await.ok();
    assert_eq!(told(&app, &bo, "invited").await.len(), 1);
    assert_eq!(google.rung(), ["bo invited"]);
}

#[tokio::test]
async fn ten_invites_an_hour_reach_the_inbox_and_the_phone() {
    let (app, google, [ann, bo]) = acquainted().await;

    for _ in 0..12 {
        invite(&ann, &bo, &open_four(&ann).await["code"]).await.ok();
    }

    assert_eq!(told(&app, &bo, "invited").await.len(), 10);
    assert_eq!(google.rung().len(), 10);
}

#[tokio::test]
async fn an_invite_needs_an_acquaintance_and_an_open_lobby_of_ones_own() {
    let (app, _google, [ann, bo]) = acquainted().await;
    let stranger = app.guest().await;
    let [own, full] = [open_four(&ann).await, open_four(&ann).await];
    table::join(&app.guest().await, &full).await.ok();
    let sudoku = open_lobby(&ann).await["matchCode"].take();
    let refusal = async |to, code: &Value| invite(&ann, to, code).await.refused(404, "NOT_FOUND");

    assert!(refusal(&stranger, &own["code"]).await.contains("`uid`"));
    assert!(refusal(&ann, &own["code"]).await.contains("`uid`"));
    let unknown = refusal(&bo, &json!("AAAAAA")).await;
    assert_eq!(refusal(&bo, &open_four(&stranger).await["code"]).await, unknown);
    assert_eq!(refusal(&bo, &game::invite(&stranger).await).await, unknown);
    assert_eq!(refusal(&bo, &full["code"]).await, unknown);
    invite(&ann, &bo, &json!("A")).await.refused(400, "INVALID_ARGUMENT");
    app.skip(TimeDelta::minutes(30)).await;
    assert_eq!(refusal(&bo, &sudoku).await, unknown);

    let code = game::invite(&ann).await;
    let suspension = format!("/api/admin/users/{}/suspension", ann.uid);
    app.operator().put(&suspension, json!({"reason": "Nagging"})).await.ok();
    invite(&ann, &bo, &code).await.refused(403, "SUSPENDED");
    block(&ann, &stranger).await.ok();
    assert_eq!(told(&app, &bo, "invited").await.len(), 0);
}

#[tokio::test]
async fn a_guest_may_invite_too_and_someone_who_has_a_seat_is_sent_nothing() {
    let (app, _google, [ann, bo]) = acquainted().await;
    let lobby = table::create(&app.guest().await, GOOFSPIEL, json!({"seats": 4})).await.ok();
    table::join(&ann, &lobby).await.ok();

    invite(&ann, &bo, &lobby["code"]).await.ok();
    table::join(&bo, &lobby).await.ok();
    invite(&bo, &ann, &lobby["code"]).await.ok();

    assert_eq!(told(&app, &bo, "invited").await.len(), 1);
    assert_eq!(told(&app, &ann, "invited").await.len(), 0);
}

#[tokio::test]
async fn a_blocked_players_invite_is_answered_as_any_other_and_reaches_nobody() {
    let (app, google, [ann, bo]) = acquainted().await;
    let usual = invite(&ann, &bo, &open_four(&ann).await["code"]).await.ok();
    assert_eq!(told(&app, &bo, "invited").await.len(), 1);
    block(&bo, &ann).await.ok();

    assert_eq!(invite(&ann, &bo, &open_four(&ann).await["code"]).await.ok(), usual);
    assert_eq!(invite(&ann, &bo, &game::invite(&ann).await).await.ok()["game"], "memory");
    invite(&bo, &ann, &open_four(&bo).await["code"]).await.refused(400, "BLOCKED");

    assert_eq!(told(&app, &bo, "invited").await.len(), 1);
    assert_eq!(told(&app, &ann, "invited").await.len(), 0);
    assert_eq!(google.rung(), ["bo invited"]);
}

#[tokio::test]
async fn an_operators_export_has_the_invite_without_its_code() {
    let (app, _google, [ann, bo]) = acquainted().await;
    let code = open_four(&ann).await["code"].take();
    invite(&ann, &bo, &code).await.ok();
    app.drain().await;

    let own = bo.get("/api/me/export").await.ok();
    let operators = app.operator().get(&format!("/api/admin/users/{}/export", bo.uid)).await.ok();

    assert_eq!(own["notifications"][0]["code"], code);
    assert_eq!(operators["notifications"][0]["type"], "invited");
    assert!(!operators.to_string().contains(code.as_str().unwrap()));
}

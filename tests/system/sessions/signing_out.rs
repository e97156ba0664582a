//! What a session that is signed out can no longer do.

use chrono::TimeDelta;
use parlor::{client::Socket, host::Fault};
use parlor_functions::tables::{MEMORY, PLAY, PLAYERS, SQUARES, SUDOKU, WALLETS};
use serde_json::json;

use super::{Device, SESSIONS, assert_refused, code, listed, redeem, refresh};
use crate::{
    app::{TestApp, TestSocket},
    play::table::{self, FOUR, GOOFSPIEL, Table},
    players::veteran::kinds_holding,
    pools::office,
    push::{google::Google, register, tokens},
    squares::pool::{Pool, enter},
};

/// Fails if the socket answers a ping.
async fn assert_closed(TestSocket(mut socket): TestSocket) {
    drop(socket.send(r#"{"action": "ping"}"#).await);
    while let Ok(message) = socket.receive().await {
        assert_ne!(message["type"], "pong", "the socket is open");
    }
}

async fn assert_open(socket: &mut TestSocket) {
    socket.0.send(r#"{"action": "ping"}"#).await.unwrap();
    socket.next("pong").await;
}

#[tokio::test]
async fn a_signed_out_session_can_neither_spend_nor_start_play_nor_touch_the_account() {
    let pool = Pool::start().await;
    let (ann, bo) = (Device::guest(&pool).await, pool.guest().await);
    let lost = Device::beside(&pool, &ann).await;
    pool.adjust(&ann, 500, "deposit").await.ok();
    let board = pool.open(json!({})).await;
    let own_lobby = table::create(&ann, GOOFSPIEL, json!({"seats": 3})).await.ok();
    table::join(&bo, &own_lobby).await.ok();
    let lobby = table::create(&bo, FOUR, json!({})).await.ok();
    let sudoku = bo.call("createPrivateMatch", json!({"difficulty": "easy"})).await.ok();
    let couple = bo.post("/api/couples/invite", json!({})).await.ok();
    let its_code = code(&lost).await;

    assert_eq!(ann.sign_out(&lost).await.ok(), json!({"signedOut": 1}));

    pool.drain().await;
    let stored = async || {
        let tables = [PLAYERS, WALLETS, SUDOKU, SQUARES, MEMORY, PLAY];
        futures::future::join_all(tables.map(|table| pool.revisions(table))).await
    };
    let before = stored().await;
    let easy = || json!({"difficulty": "easy"});
    let start =
        format!("/api/play/{GOOFSPIEL}/matches/{}/start", own_lobby["matchId"].as_str().unwrap());
    let replies = [
        lost.refresh(&pool).await,
        redeem(&pool, &its_code).await,
        enter(&lost, &board, [7]).await,
        lost.call("matchmaking", easy()).await,
        lost.call("createPrivateMatch", easy()).await,
        lost.call("joinPrivateMatch", json!({"inviteCode": sudoku["inviteCode"]})).await,
        lost.post("/api/sudoku/practice", easy()).await,
        table::create(&lost, FOUR, json!({})).await,
        table::join(&lost, &lobby).await,
        table::search(&lost, FOUR, json!({"waitSeconds": 0})).await,
        lost.post(&start, json!({})).await,
        lost.post("/api/couples/invite", json!({})).await,
        lost.post("/api/couples/join", couple).await,
        lost.post("/api/sync/memory-flip", json!({})).await,
        office::create(&pool, &lost, json!({})).await,
        lost.post("/api/auth/device-code", json!({})).await,
        lost.by_name().post("/api/me/passkeys/options", json!({})).await,
        lost.delete("/api/me/passkeys/any").await,
        lost.post("/api/realtime/ticket", json!({})).await,
        register(&lost, "phone", "token").await,
        lost.put("/api/me/data/notes", json!(1)).await,
        lost.get("/api/me/wallet").await,
        lost.get("/api/me/export").await,
        lost.delete("/api/me").await,
        lost.get(SESSIONS).await,
        lost.sign_out(&ann).await,
        lost.delete(SESSIONS).await,
    ];
    for (nth, reply) in replies.iter().enumerate() {
        assert_eq!(reply.status, 401, "request {nth}: {}", reply.body);
    }
    assert_eq!(stored().await, before);
    enter(&ann, &board, [7]).await.ok();
}

#[tokio::test]
async fn a_sign_out_adds_nothing_to_a_move() {
    let app = TestApp::start().await;
    let ann = Device::guest(&app).await;
    let table = Table::of(&[ann.player.clone(), app.guest().await], FOUR, json!({})).await;
    let cost = async |n| {
        app.drain().await;
        let before = app.meter();
        for seat in 0..2 {
            table.act(seat, n, json!({"column": seat})).await.ok();
        }
        app.meter().since(&before).read_units
    };
    let usual = cost(0).await;

    ann.sign_out(&Device::beside(&app, &ann).await).await.ok();

    assert_eq!(cost(1).await, usual);
}

#[tokio::test]
async fn its_sockets_close_and_its_phone_stops_ringing_and_the_others_go_on() {
    let google = Google::start().await;
    let app = TestApp::configured(|options| options.parameters = google.parameters()).await;
    let pool = Pool::on(app).await;
    let ann = Device::guest(&pool).await;
    let lost = Device::beside(&pool, &ann).await;
    pool.drain().await;
    register(&ann, "kept", "kept").await.ok();
    register(&lost, "lost", "lost").await.ok();
    let (mut kept_socket, lost_socket) = (ann.socket().await, lost.socket().await);
    let [kept_ticket, lost_ticket] = [
        ann.post("/api/realtime/ticket", json!({})).await.ok(),
        lost.post("/api/realtime/ticket", json!({})).await.ok(),
    ];
    // The commit lands and is not acknowledged, so its next attempt finds nothing to close.
    pool.faults().arrange(Fault::LostReply, "sessions", 0, 4);

    assert_eq!(ann.delete(SESSIONS).await.ok(), json!({"signedOut": 1}));

    assert_closed(lost_socket).await;
    assert!(Socket::connect(lost_ticket["url"].as_str().unwrap()).await.is_err());
    Socket::connect(kept_ticket["url"].as_str().unwrap()).await.unwrap();
    pool.adjust(&ann, 100, "deposit").await.ok();
    pool.drain().await;
    assert_eq!(google.rung(), ["kept wallet_adjusted"]);
    assert_eq!(tokens(&ann).await, ["kept"]);
    kept_socket.next("wallet").await;
    assert_open(&mut kept_socket).await;
}

#[tokio::test]
async fn a_sign_out_that_is_cut_off_after_its_write_has_done_all_that_matters() {
    let pool = Pool::start().await;
    let ann = Device::guest(&pool).await;
    let lost = Device::beside(&pool, &ann).await;
    register(&lost, "lost", "lost").await.ok();
    let _socket = lost.socket().await;
    pool.drain().await;
    pool.faults().arrange(Fault::CutOff, "sessions", 0, 1);

    assert_eq!(ann.sign_out(&lost).await.status, 503);

    assert_refused(lost.get("/api/me").await);
    assert_eq!(tokens(&ann).await, [""; 0]);
    let before = pool.meter();
    pool.adjust(&ann, 100, "deposit").await.ok();
    pool.drain().await;
    assert_eq!(pool.meter().since(&before).pushes, 0);
    assert_eq!(ann.sign_out(&lost).await.ok(), json!({"signedOut": 0}));
}

#[tokio::test]
async fn a_session_can_sign_itself_out_twice_and_nobody_elses_at_all() {
    let app = TestApp::start().await;
    let (ann, bo) = (Device::guest(&app).await, Device::guest(&app).await);
    let tablet = Device::beside(&app, &ann).await;

    assert_eq!(bo.sign_out(&ann).await.ok(), json!({"signedOut": 0}));
    bo.refresh(&app).await.ok();
    ann.refresh(&app).await.ok();

    assert_eq!(ann.sign_out(&ann).await.ok(), json!({"signedOut": 1}));
    assert_eq!(ann.sign_out(&ann).await.ok(), json!({"signedOut": 0}));
    assert_eq!(ann.refresh(&app).await.body["deleted"], false);
    assert_eq!(refresh(&app, "nobody.ever").await.body["deleted"], false);
    assert_eq!(listed(&tablet, SESSIONS, "sessionId").await, json!([tablet.id]));
}

#[tokio::test]
async fn moving_the_game_clock_does_not_bring_a_signed_out_token_back() {
    let app = TestApp::start().await;
    let ann = Device::guest(&app).await;
    ann.sign_out(&ann).await.ok();

    app.advance(TimeDelta::days(2)).await;

    assert_refused(ann.get("/api/me").await);
}

#[tokio::test]
async fn an_operator_signs_out_everything_and_it_is_logged_once() {
    let app = TestApp::start().await;
    let ann = Device::guest(&app).await;
    let tablet = Device::beside(&app, &ann).await;
    let socket = tablet.socket().await;
    let (operator, user) = (app.operator(), format!("/api/admin/users/{}", ann.uid));
    assert_eq!(
        listed(&operator, &format!("{user}/sessions"), "current").await,
        json!([false, false])
    );

    for expected in [2, 0] {
        let ended = operator.post(&format!("{user}/sign-out"), json!({"reason": "Stolen"})).await;
        assert_eq!(ended.ok()["signedOut"], expected);
    }

    for device in [&ann, &tablet] {
        assert_refused(device.refresh(&app).await);
        assert_refused(device.get("/api/me").await);
    }
    assert_closed(socket).await;
    let log = format!("/api/admin/log?subject={}", ann.uid);
    assert_eq!(listed(&operator, &log, "action").await, json!(["player.sign_out"]));
    operator.post("/api/admin/users/nobody/sign-out", json!({})).await.refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn sessions_are_exported_without_their_secrets_and_erased_with_their_player() {
    let app = TestApp::start().await;
    let ann = Device::guest(&app).await;
    let request = json!({"code": code(&ann).await, "label": "Zebulon's tablet"});
    let tablet = Device::of(&app, app.anonymous().post("/api/auth/device", request).await.ok());
    let open_code = code(&ann).await;
    app.drain().await;

    let export = ann.get("/api/me/export").await.ok();
    let expected = json!({"sessionId": tablet.id, "label": "Zebulon's tablet", "createdAt": app.now(),
        "lastUsedAt": app.now(), "current": false});
    assert_eq!(export["sessions"][1], expected);

    ann.delete("/api/me").await.ok();
    assert_eq!(tablet.refresh(&app).await.body["deleted"], true);
    assert_refused(redeem(&app, &open_code).await);
    assert_eq!(kinds_holding(&app, "Zebulon").await, [""; 0]);
}

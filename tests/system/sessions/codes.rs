//! Signing another device in, and the list of sessions.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use chrono::TimeDelta;
use futures::future::join_all;
use parlor::{client::Method, host::Fault};
use serde_json::json;

use super::{Device, SESSIONS, assert_refused, code, listed, redeem, refresh};
use crate::{
    app::TestApp,
    players::{issuer::encode, veteran::kinds_holding},
};

fn decode(code: &str) -> String {
    String::from_utf8(BASE64_URL_SAFE_NO_PAD.decode(code).unwrap()).unwrap()
}

#[tokio::test]
async fn a_code_signs_one_device_in_and_its_player_is_told() {
    let app = TestApp::with(&[("PublicUrl", "https://play.invalid")]).await;
    let ann = Device::guest(&app).await;

    let made = ann.post("/api/auth/device-code", json!({})).await.ok();
    let code = made["code"].as_str().unwrap();
    assert_eq!(made["url"], format!("https://play.invalid/#/device/{code}"));
    assert_eq!(made["qr"]["url"], made["url"]);
    assert_eq!(made["expiresAt"], json!(app.now() + TimeDelta::minutes(10)));
    assert_refused(refresh(&app, &decode(code)).await);
    assert_refused(redeem(&app, &encode(&ann.refresh_token)).await);

    let preview = async || {
        app.anonymous().post("/api/auth/device/preview", json!({"code": made["url"]})).await
    };
    assert_eq!(preview().await.ok()["uid"], ann.uid);

    let request = json!({"code": format!(" {code}\n"), "label": "Kitchen tablet"});
    let tablet = Device::of(&app, app.anonymous().post("/api/auth/device", request).await.ok());
    assert_eq!(tablet.get("/api/me").await.ok()["uid"], ann.uid);
    assert_eq!(tablet.refresh(&app).await.ok()["sessionId"], tablet.id);
    assert_refused(redeem(&app, code).await);
    assert_refused(preview().await);

    assert_eq!(listed(&ann, SESSIONS, "sessionId").await, json!([ann.id, tablet.id]));
    assert_eq!(listed(&tablet, SESSIONS, "current").await, json!([false, true]));
    app.drain().await;
    let [told] = &ann.notified("way_in_added").await[..] else { panic!("not told once") };
    assert_eq!(json!([told["way"], told["label"]]), json!(["device", "Kitchen tablet"]));
    for secret in [&decode(code), &tablet.refresh_token, &ann.refresh_token] {
        assert_eq!(kinds_holding(&app, secret.split('.').nth(1).unwrap()).await, [""; 0]);
    }
}

#[tokio::test]
async fn a_code_lasts_ten_minutes_and_five_can_be_open() {
    let app = TestApp::start().await;
    let ann = Device::guest(&app).await;
    let mut codes = Vec::new();
    for _ in 0..6 {
        codes.push(code(&ann).await);
    }

    app.skip(TimeDelta::seconds(599)).await;
    assert_refused(redeem(&app, &codes[0]).await);
    redeem(&app, &codes[1]).await.ok();
    app.skip(TimeDelta::seconds(1)).await;
    assert_refused(redeem(&app, &codes[2]).await);
}

#[tokio::test]
async fn a_wrong_code_writes_nothing_and_spoils_no_other() {
    let app = TestApp::start().await;
    let (ann, bo) = (Device::guest(&app).await, Device::guest(&app).await);
    let real = code(&ann).await;
    app.drain().await;
    let before = app.meter();

    let as_bo = decode(&real).replace(&ann.uid, &bo.uid);
    for wrong in ["", ".", &ann.uid, &format!("{}.", ann.uid), &as_bo, &"x.".repeat(5000)] {
        assert_refused(redeem(&app, wrong).await);
        assert_refused(redeem(&app, &encode(wrong)).await);
    }

    assert_eq!(app.meter().since(&before).writes, 0);
    redeem(&app, &real).await.ok();
}

#[tokio::test]
async fn of_many_uses_at_once_one_gets_in_even_if_its_write_is_not_acknowledged() {
    let app = TestApp::start().await;
    let ann = Device::guest(&app).await;
    let code = code(&ann).await;
    app.faults().arrange(Fault::LostReply, "sessions", 0, 4);

    let replies = join_all((0..8).map(|_| redeem(&app, &code))).await;

    let mut statuses: Vec<_> = replies.iter().map(|reply| reply.status).collect();
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 401, 401, 401, 401, 401, 401, 401]);
    app.drain().await;
    assert_eq!(ann.notified("way_in_added").await.len(), 1);
}

#[tokio::test]
async fn the_twenty_first_session_replaces_the_one_that_was_used_longest_ago() {
    let app = TestApp::start().await;
    let ann = Device::guest(&app).await;
    let idle = Device::beside(&app, &ann).await;
    app.skip(TimeDelta::hours(1)).await;
    ann.refresh(&app).await.ok();

    for _ in 0..19 {
        Device::beside(&app, &ann).await;
    }

    assert_eq!(listed(&ann, SESSIONS, "sessionId").await.as_array().unwrap().len(), 20);
    assert_refused(idle.refresh(&app).await);
    assert_refused(idle.get("/api/me").await);
    ann.refresh(&app).await.ok();
}

#[tokio::test]
async fn thirty_devices_an_hour_can_sign_in_by_code() {
    let app = TestApp::start().await;
    let mut ann = Device::guest(&app).await;
    for _ in 0..30 {
        app.skip(TimeDelta::seconds(1)).await;
        ann = Device::beside(&app, &ann).await;
    }

    redeem(&app, &code(&ann).await).await.refused(429, "RESOURCE_EXHAUSTED");

    app.skip(TimeDelta::hours(1)).await;
    Device::beside(&app, &ann).await;
}

#[tokio::test]
async fn a_session_notes_its_use_without_a_write_for_every_refresh() {
    let app = TestApp::start().await;
    let ann = Device::guest(&app).await;
    let began = app.now();
    app.skip(TimeDelta::hours(1)).await;
    ann.refresh(&app).await.ok();
    app.drain().await;
    let before = app.meter();

    ann.refresh(&app).await.ok();

    assert_eq!(app.meter().since(&before).writes, 0);
    assert_eq!(listed(&ann, SESSIONS, "createdAt").await, json!([began]));
    assert_eq!(listed(&ann, SESSIONS, "lastUsedAt").await, json!([app.now()]));
}

#[tokio::test]
async fn a_session_is_named_after_its_browser() {
    let app = TestApp::start().await;
    let anonymous = app.anonymous();
    let webkit = "AppleWebKit/537.36 (KHTML, like Gecko)";
    for (agent, label) in [
        (
            format!("(iPhone; CPU iPhone OS 18_1 like Mac OS X) {webkit} Safari/604.1"),
            "Safari on iPhone",
        ),
        (format!("(iPad; CPU OS 17_0) {webkit} CriOS/130.0 Safari/604.1"), "Chrome on iPad"),
        (
            format!("(Linux; Android 10; K) {webkit} Chrome/130.0 Safari/537.36"),
            "Chrome on Android",
        ),
        (
            format!("(Windows NT 10.0) {webkit} Chrome/130.0 Safari/537.36 Edg/130.0"),
            "Edge on Windows",
        ),
        (
            "(Macintosh; Intel Mac OS X 14.7) Gecko/20100101 Firefox/132.0".to_owned(),
            "Firefox on Mac",
        ),
        ("Dalvik/2.1.0 (Linux; U; Android 14)".to_owned(), "Android"),
        ("<script>".to_owned(), "Unknown device"),
    ] {
        let request =
            anonymous.request(Method::POST, "/api/auth/guest").header("user-agent", agent);
        let device = Device::of(&app, anonymous.send(request).await.ok());
        assert_eq!(listed(&device, SESSIONS, "label").await, json!([label]));
    }
}

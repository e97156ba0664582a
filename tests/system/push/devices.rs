//! Registering devices, which works whether or not phone push is on.

use futures::future::join_all;
use serde_json::json;

use super::{mute, owner_of, register, tokens};
use crate::{
    app::{START, TestApp},
    players::veteran::kinds_holding,
};

const NONE: [&str; 0] = [];

#[tokio::test]
async fn a_device_is_registered_given_a_new_token_and_removed() {
    let app = TestApp::start().await;
    let ann = app.guest().await;

    let device = register(&ann, "pixel", " first:APA91b-_ \n").await.ok();
    assert_eq!(
        device,
        json!({"deviceId": "pixel", "token": "first:APA91b-_", "registeredAt": START})
    );
    assert_eq!(ann.get("/api/me/devices").await.ok(), json!({"items": [device], "muted": []}));

    register(&ann, "pixel", "second").await.ok();
    assert_eq!(tokens(&ann).await, ["second"]);

    for _ in 0..2 {
        ann.delete("/api/me/devices/pixel").await.ok();
    }
    assert_eq!(tokens(&ann).await, NONE);
    for trace in ["devices", "deviceToken"] {
        assert_eq!(kinds_holding(&app, trace).await, NONE);
    }
}

#[tokio::test]
async fn a_token_belongs_to_the_device_and_the_player_that_registered_it_last() {
    let app = TestApp::start().await;
    let (ann, bo) = (owner_of(&app, &["own", "shared"]).await, app.guest().await);

    register(&bo, "tablet", "shared").await.ok();
    register(&bo, "reinstalled", "shared").await.ok();
    ann.delete("/api/me/devices/shared").await.ok();
    assert_eq!([tokens(&ann).await, tokens(&bo).await], [["own"], ["shared"]]);

    register(&ann, "shared", "shared").await.ok();
    assert_eq!(tokens(&bo).await, NONE);
}

#[tokio::test]
async fn an_eleventh_device_replaces_the_one_that_was_registered_longest_ago() {
    let app = TestApp::start().await;
    let ann = owner_of(&app, &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0"]).await;
    assert_eq!(tokens(&ann).await.len(), 10);

    register(&ann, "new", "new").await.ok();

    assert_eq!(tokens(&ann).await, ["new", "0", "9", "8", "7", "6", "5", "4", "3", "2"]);
}

#[tokio::test]
async fn players_who_race_for_a_token_under_faults_leave_it_with_one_of_them() {
    let app = TestApp::configured(|options| options.faults = Some(3)).await;
    let players = app.guests(6).await;
    let clients: Vec<_> = players.iter().map(|player| player.retrying()).collect();

    for token in ["a", "b", "c"] {
        for reply in join_all(clients.iter().map(|it| register(it, token, token))).await {
            reply.ok();
        }
    }

    let mut held = join_all(clients.iter().map(tokens)).await.concat();
    held.sort();
    assert_eq!(held, ["a", "b", "c"]);
}

#[tokio::test]
async fn a_bad_token_id_or_type_is_named_and_changes_nothing() {
    let app = TestApp::start().await;
    let ann = owner_of(&app, &["phone"]).await;
    let muted = mute(&ann, json!(["winnings", " Your_Turn", "winnings"])).await.ok();
    assert_eq!(muted, json!({"muted": ["winnings", "your_turn"]}));
    let before = ann.get("/api/me/devices").await.ok();

    for (reply, named) in [
        (register(&ann, "phone", " ").await, "`token`"),
        (register(&ann, "phone", "two words").await, "`token`"),
        (register(&ann, "phone", &"t".repeat(4097)).await, "`token`"),
        (ann.put("/api/me/devices/phone", json!({})).await, "`token`"),
        (register(&ann, &"d".repeat(129), "t").await, "`deviceId`"),
        (mute(&ann, json!(["refund", "turns"])).await, "`muted[1]` must be one of"),
        (ann.put("/api/me/push", json!({})).await, "`muted`"),
    ] {
        let message = reply.refused(400, "INVALID_ARGUMENT");
        assert!(message.contains(named), "{message}");
    }

    assert_eq!(ann.get("/api/me/devices").await.ok(), before);
    register(&ann, &"d".repeat(128), &"t".repeat(4096)).await.ok();
}

#[tokio::test]
async fn an_export_has_the_devices_and_shows_an_operator_no_token() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    let device = register(&ann, "pixel", "secret").await.ok();
    mute(&ann, json!(["refund"])).await.ok();

    let own = ann.get("/api/me/export").await.ok();
    let shown = app.operator().get(&format!("/api/admin/users/{}/export", ann.uid)).await.ok();

    assert_eq!(json!([own["devices"], own["mutedTypes"]]), json!([[device], ["refund"]]));
    assert_eq!(shown["devices"], json!([{"deviceId": "pixel", "registeredAt": START}]));
}

#[tokio::test]
async fn what_is_plainly_not_fcms_is_refused_with_the_right_call_and_all_else_passes() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    let apns = "0f744707bebcf74f".repeat(4);

    for (token, named) in [
        (apns.as_str(), "APNs"),
        (&apns.to_uppercase(), "APNs"),
        (&"0f744707".repeat(20), "APNs"),
        (&format!("<{}>", ["0f744707"; 8].join(" ")), "APNs"),
        ("{length = 32, bytes = 0x0f744707 bebcf74f ... 9b7c25d4 }", "APNs"),
        ("D3RHB76890+bfCXUjjNYlF9qoB2l3bOHRix+r2G7eK0=", "APNs"),
        ("ExponentPushToken[xxxxxxxxxxxxxxxxxxxxxx]", "Expo"),
        ("ExpoPushToken[xxxxxxxxxxxxxxxxxxxxxx]", "Expo"),
        ("https://push.invalid/send/abc:APA91b", "web push"),
        (r#"{"endpoint": "https://push.invalid/abc", "keys": {}}"#, "web push"),
        (r#"{"type":"ios"}"#, "object"),
        ("eyJhbGciOiJSUzI1NiJ9.e30.c2ln", "sign-in"),
        ("[object Promise]", "missing"),
        ("undefined", "missing"),
        ("(null)", "missing"),
        (r#"Optional("abc")"#, "object"),
    ] {
        let message = register(&ann, "phone", token).await.refused(400, "INVALID_ARGUMENT");
        assert!(
            message.contains(named) && message.ends_with("getToken()` on Android."),
            "{message}"
        );
    }
    assert_eq!(tokens(&ann).await, NONE);

    let real = format!("dQw4w9WgXcQ-_0123456789:APA91b{}", "Hun4MxP5egoKMwt2_-".repeat(7));
    for token in [&real, "cJ9k2mXq7RtBv4Ls0-Wz_A", "token-1", "abc123", "nullable", &apns[1..]] {
        register(&ann, "phone", token).await.ok();
    }
}

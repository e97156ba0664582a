//! Guests, their tokens and their profile.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use chrono::TimeDelta;
use serde_json::{Value, json};

use super::{
    bearer, changed,
    issuer::{Key, encode},
    me,
};
use crate::app::TestApp;

#[tokio::test]
async fn a_guest_starts_at_bronze_and_can_change_only_their_name() {
    let app = TestApp::start().await;
    let ann = app.named("  Ann ").await;
    let profile = json!({
        "uid": ann.uid, "displayName": "Ann", "isGuest": true,
        "onlineStats": {"elo": 1000, "gamesPlayed": 0, "wins": 0, "losses": 0, "draws": 0},
        "rank": {"tier": "Bronze", "icon": "🥉", "color": "#CD7F32"},
    });
    assert_eq!(me(&ann).await, profile);

    let name = "🎲".repeat(50);
    let wish = json!({"displayName": name, "isGuest": false, "onlineStats": {"elo": 3000}});
    ann.patch("/api/me", wish).await.ok();
    for bad in [json!(""), json!("  "), json!("🎲".repeat(51)), json!("a\nb"), json!(["Ann"])] {
        let reply = ann.patch("/api/me", json!({"displayName": bad})).await;
        assert!(reply.refused(400, "INVALID_ARGUMENT").contains("`displayName`"));
    }

    assert_eq!(me(&ann).await, changed(profile, json!({"displayName": name})));
}

#[tokio::test]
async fn a_missing_or_altered_token_is_401() {
    let app = TestApp::start().await;
    let (ann, ben) = (app.guest().await, app.guest().await);
    let token = ann.token().unwrap();
    let [header, claims, signature] = token.split('.').collect::<Vec<_>>().try_into().unwrap();
    let decode = |part| -> Value {
        serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(part).unwrap()).unwrap()
    };
    let altered = |part, changes| encode(changed(decode(part), changes).to_string());

    let mut clients = vec![app.anonymous()];
    let tokens = [
        "nonsense".to_owned(),
        "a.b.c".to_owned(),
        format!("{header}.{claims}."),
        format!("{header}.{}.{signature}", altered(claims, json!({"sub": ben.uid}))),
        format!("{header}.{}.{signature}", altered(claims, json!({"aud": "operator"}))),
        format!("{header}.{}.{signature}", altered(claims, json!({"iss": "elsewhere"}))),
        format!("{}.{claims}.", altered(header, json!({"alg": "none"}))),
        Key::Secret("another key".repeat(3)).sign(decode(header), &decode(claims)),
    ];
    clients.extend(tokens.iter().map(|token| bearer(&app, token)));

    for client in clients {
        let reply = client.get("/api/me").await;
        reply.refused(401, "UNAUTHENTICATED");
        assert_eq!(reply.headers["www-authenticate"], "Bearer");
        client.put("/api/admin/users/x", json!({})).await.refused(401, "UNAUTHENTICATED");
    }
}

#[tokio::test]
async fn an_expired_token_is_401_and_the_refresh_token_brings_a_new_one() {
    let app = TestApp::start().await;
    let session = app.anonymous().post("/api/auth/guest", json!({})).await.ok();
    let old = bearer(&app, session["token"].as_str().unwrap());

    app.host.skip_wall(TimeDelta::minutes(59));
    me(&old).await;
    app.host.skip_wall(TimeDelta::minutes(1));
    assert!(old.get("/api/me").await.refused(401, "UNAUTHENTICATED").contains("expired"));

    let request = json!({"refreshToken": session["refreshToken"]});
    let renewed = app.anonymous().post("/api/auth/refresh", request).await.ok();
    assert_eq!(me(&bearer(&app, renewed["token"].as_str().unwrap())).await["uid"], session["uid"]);
}

#[tokio::test]
async fn knowing_a_uid_is_not_enough_to_refresh() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    super::rate(&app, "brought-over", 1500, 3).await;

    let guesses = [&ann.uid, &format!("{}.x", ann.uid), "brought-over.", "", &"x".repeat(3000)];
    for guess in guesses {
        let reply = app.anonymous().post("/api/auth/refresh", json!({"refreshToken": guess})).await;
        assert!(reply.refused(401, "UNAUTHENTICATED").contains("`refreshToken`"));
    }
}

#[tokio::test]
async fn each_kind_of_token_opens_only_its_own_routes() {
    let app = TestApp::start().await;
    let ann = app.guest().await;
    let ticket = ann.post("/api/realtime/ticket", json!({})).await.ok();
    let (_, ticket) = ticket["url"].as_str().unwrap().split_once("ticket=").unwrap();

    ann.put("/api/admin/users/x", json!({})).await.refused(403, "PERMISSION_DENIED");
    app.operator().get("/api/me").await.refused(403, "PERMISSION_DENIED");
    bearer(&app, ticket).get("/api/me").await.refused(401, "UNAUTHENTICATED");
}

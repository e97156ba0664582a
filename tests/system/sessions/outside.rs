//! Sessions of players who sign in at an outside issuer.

use parlor::client::Client;
use serde_json::json;

use super::{Device, SESSIONS, assert_refused, listed};
use crate::{
    app::TestApp,
    players::issuer::{Issuer, seconds, trusting},
    push::{register, tokens},
};

/// A token of the sign-in that `subject` made at the second `at`, which was renewed at `renewed`.
fn signed_in(app: &TestApp, issuer: &Issuer, subject: &str, at: i64, renewed: i64) -> Client {
    let token = issuer.token_with(subject, json!({"auth_time": at, "iat": renewed}));
    app.anonymous().with_token(&token)
}

#[tokio::test]
async fn signing_the_others_out_ends_outside_sign_ins_however_they_are_renewed() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let now = seconds();
    let ann = |at, renewed| signed_in(&app, &issuer, "ann", now + at, now + renewed);
    let (home, lost) = (ann(-500, -5), ann(-100, -5));
    let tablet = Device::beside(&app, &lost).await;
    register(&home, "home", "home").await.ok();
    register(&lost, "lost", "lost").await.ok();

    home.delete(SESSIONS).await.ok();

    assert_refused(tablet.refresh(&app).await);
    for client in [lost, ann(-100, 20)] {
        assert_refused(client.post("/api/auth/device-code", json!({})).await);
        assert_refused(client.get("/api/me").await);
    }
    assert_eq!(tokens(&ann(-500, 20)).await, ["home"]);
    assert_eq!(ann(30, 30).get("/api/me").await.ok()["uid"], "ann");
}

#[tokio::test]
async fn an_operator_ends_outside_sign_ins_too_and_the_player_signs_in_again() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let now = seconds();
    let ann = signed_in(&app, &issuer, "ann", now - 5, now - 5);
    ann.put("/api/me/data/notes", json!(1)).await.ok();

    app.operator().post("/api/admin/users/ann/sign-out", json!({})).await.ok();

    assert_refused(ann.get("/api/me/data/notes").await);
    let back = signed_in(&app, &issuer, "ann", now + 30, now + 30);
    assert_eq!(back.get("/api/me/data/notes").await.ok(), 1);
}

#[tokio::test]
async fn a_uid_with_dots_has_sessions_and_they_open_no_later_account() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let (uid, now) = ("ann.b@c.d", seconds());
    let ann = signed_in(&app, &issuer, uid, now - 5, now - 5);
    let tablet = Device::beside(&app, &ann).await;
    assert_eq!(tablet.refresh(&app).await.ok()["uid"], uid);
    assert_eq!(listed(&ann, SESSIONS, "current").await, json!([false]));

    ann.delete("/api/me").await.ok();
    let back = signed_in(&app, &issuer, uid, now + 30, now + 30);

    assert_eq!(back.get("/api/me").await.ok()["uid"], uid);
    assert_refused(tablet.refresh(&app).await);
    assert_refused(tablet.get("/api/me").await);
}

#[tokio::test]
async fn a_guest_with_no_session_left_is_not_up_for_claiming() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let ann = Device::guest(&app).await;
    ann.sign_out(&ann).await.ok();

    let namesake = app.anonymous().with_token(&issuer.token(&ann.uid));

    assert_ne!(namesake.get("/api/me").await.ok()["uid"], ann.uid);
}

#[tokio::test]
async fn linking_is_told_once_and_closed_to_a_signed_out_session() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let ann = Device::guest(&app).await;
    let lost = Device::beside(&app, &ann).await;
    ann.sign_out(&lost).await.ok();
    let link = json!({"idToken": issuer.token("ann")});

    assert_refused(lost.post("/api/auth/link", link.clone()).await);
    for _ in 0..2 {
        ann.post("/api/auth/link", link.clone()).await.ok();
    }

    app.drain().await;
    let mut told = ann.notified("way_in_added").await;
    told.retain(|it| it["way"] == "identity" && it["label"] == issuer.url);
    assert_eq!(told.len(), 1);
}

#[tokio::test]
async fn an_operator_unlinks_what_a_thief_has_linked_and_no_identity_that_a_player_began_with() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let (ann, now) = (Device::guest(&app).await, seconds());
    let thief = signed_in(&app, &issuer, "thief", now - 5, now - 5);
    ann.post("/api/auth/link", json!({"idToken": thief.token()})).await.ok();
    let (operator, user) = (app.operator(), format!("/api/admin/users/{}", ann.uid));
    assert_eq!(operator.get(&format!("{user}/sessions")).await.ok()["canUnlink"], true);

    for _ in 0..2 {
        operator.post(&format!("{user}/sign-out"), json!({"unlink": true})).await.ok();
    }

    assert_refused(thief.delete("/api/me").await);
    let afresh = signed_in(&app, &issuer, "thief", now + 30, now + 30);
    assert_eq!(afresh.get("/api/me").await.ok()["uid"], "thief");
    assert_refused(thief.get("/api/me").await);
    assert_eq!(operator.get(&user).await.ok()["isGuest"], true);
    let refused = operator.post("/api/admin/users/thief/sign-out", json!({"unlink": true})).await;
    refused.refused(400, "FAILED_PRECONDITION");
    afresh.get("/api/me").await.ok();
}

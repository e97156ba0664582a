//! What becomes of an outside identity after its player is deleted.

use chrono::TimeDelta;
use parlor::host::Fault;
use serde_json::json;

use super::{
    bearer,
    issuer::{Issuer, seconds, trusting},
    link, me, rate,
};

/// A token of a sign-in that happens after the test's deletion.
fn later_sign_in(issuer: &Issuer, subject: &str) -> String {
    issuer.token_with(subject, json!({"iat": seconds() + 30, "auth_time": seconds() + 30}))
}

#[tokio::test]
async fn only_a_new_sign_in_brings_a_deleted_player_back_and_they_start_afresh() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    rate(&app, "ann", 1700, 9).await;
    let (then, token) = (seconds() - 5, issuer.token("ann"));
    let ann = bearer(&app, &token);
    ann.put("/api/me/data/notes", json!(1)).await.ok();

    ann.delete("/api/me").await.ok();

    // An instance that has never seen the token must treat it as the warm ones do.
    let app = app.restart().await;
    let old = bearer(&app, &token);
    let renewed = |claims| bearer(&app, &issuer.token_with("ann", claims));
    let by_firebase = renewed(json!({"iat": seconds() + 30, "auth_time": then}));
    let by_supabase = renewed(json!({"iat": seconds() + 31, "amr": [{"timestamp": then}]}));
    for client in [&old, &by_firebase, &by_supabase] {
        client.get("/api/me").await.refused(401, "UNAUTHENTICATED");
        let start = client.call("createPrivateMatch", json!({"difficulty": "easy"})).await;
        start.refused(401, "UNAUTHENTICATED");
    }
    old.delete("/api/me").await.ok();
    link(&app.guest().await.client, &token).await.refused(401, "UNAUTHENTICATED");

    let back = bearer(&app, &later_sign_in(&issuer, "ann"));
    let profile = me(&back).await;
    assert_eq!(json!([profile["uid"], profile["onlineStats"]["elo"]]), json!(["ann", 1000]));
    back.get("/api/me/data/notes").await.refused(404, "NOT_FOUND");
    by_firebase.get("/api/me").await.refused(401, "UNAUTHENTICATED");
}

#[tokio::test]
async fn the_token_that_deletes_a_player_is_dead_even_if_its_issuers_clock_is_ahead() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let ann = bearer(&app, &later_sign_in(&issuer, "ann"));

    ann.delete("/api/me").await.ok();

    // This function has not seen the token before.
    ann.get("/api/me").await.refused(401, "UNAUTHENTICATED");
}

#[tokio::test]
async fn a_uid_is_not_given_back_before_it_is_erased() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let ann = bearer(&app, &issuer.token("ann"));
    ann.put("/api/me/data/notes", json!(1)).await.ok();
    app.faults().arrange(Fault::CutOff, "account", 0, 1);
    assert!(ann.delete("/api/me").await.is_retryable());

    let back = bearer(&app, &later_sign_in(&issuer, "ann"));
    back.get("/api/me").await.refused(503, "UNAVAILABLE");

    app.advance(TimeDelta::minutes(5)).await;
    back.get("/api/me/data/notes").await.refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn a_deleted_guests_uid_goes_to_nobody_and_their_identity_is_free_again() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let (guest, next) = (app.guest().await, app.guest().await);
    link(&guest, &issuer.token("ann")).await.ok();

    guest.delete("/api/me").await.ok();

    assert_ne!(me(&bearer(&app, &issuer.token(&guest.uid))).await["uid"], guest.uid);
    let token = later_sign_in(&issuer, "ann");
    link(&next, &token).await.ok();
    assert_eq!(me(&bearer(&app, &token)).await["uid"], next.uid);
    bearer(&app, &issuer.token("ann")).get("/api/me").await.refused(401, "UNAUTHENTICATED");
}

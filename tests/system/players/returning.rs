//! What becomes of an outside identity after its player is deleted.

use chrono::TimeDelta;
use parlor::host::Fault;
use parlor_core::players::{FORMER_PLAYER, Profile};
use parlor_rules::PlayerId;
use serde_json::{Value, json};

use super::{
    bearer,
    issuer::{Issuer, Key, parameters, seconds, trusting},
    link, me, rate,
};
use crate::{
    app::{Player, TestApp},
    people::{block, names_in, play_sudoku},
    push::{google::Google, register},
    squares::pool::Pool,
    sudoku::table::{matches_of, practise, ranked_between, stats, versus_bot},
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

#[tokio::test]
async fn a_player_who_leaves_in_mid_match_and_returns_inherits_nothing_of_it() {
    let issuer = Issuer::start().await;
    let pool = Pool::on(trusting(&[&issuer]).await).await;
    let as_ann = |token: String| Player { uid: "ann".into(), client: bearer(&pool, &token) };
    let old = as_ann(issuer.token("ann"));
    let practice = practise(&old).await;
    let (ann, bo) = ranked_between(&pool, &old, &pool.guest().await).await;
    ann.fill(3).await;
    bo.fill(1).await;

    old.delete("/api/me").await.ok();
    pool.skip(TimeDelta::seconds(1)).await;
    let back = as_ann(later_sign_in(&issuer, "ann"));
    let fresh = me(&back).await;
    bo.update_elo().await.ok();
    pool.advance(TimeDelta::hours(1)).await;

    assert_eq!(me(&back).await, fresh);
    assert_eq!(stats(&bo.player).await["wins"], 1);
    for chair in [&ann, &practice] {
        back.get(&chair.path()).await.refused(404, "NOT_FOUND");
    }
    bo.send("rematch").await.refused(400, "FAILED_PRECONDITION");
    assert_eq!((matches_of(&back).await, back.notifications().await), (vec![], vec![]));
    for path in ["/api/me", "/api/me/wallet", "/api/me/notifications"] {
        old.get(path).await.refused(401, "UNAUTHENTICATED");
    }
    pool.audited().await;
}

#[tokio::test]
async fn late_news_of_a_deleted_account_does_not_reach_the_player_who_returned() {
    let (issuer, google) = (Issuer::start().await, Google::start().await);
    let both = [parameters(&[&issuer]), google.parameters()].concat();
    let app = TestApp::configured(|options| options.parameters = both).await;
    let credit_now = |id: &str| {
        let detail = json!({
            "id": id, "time": app.now(), "type": "wallet.adjusted",
            "uid": "ann", "amountCents": 5, "balanceCents": 5, "reference": id,
        });
        json!({"source": "parlor", "detail-type": "wallet.adjusted", "detail": detail})
    };
    let old = bearer(&app, &issuer.token("ann"));
    me(&old).await;
    let late = credit_now("before");
    old.delete("/api/me").await.ok();
    app.skip(TimeDelta::seconds(1)).await;
    let back = Player { uid: "ann".into(), client: bearer(&app, &later_sign_in(&issuer, "ann")) };
    register(&back, "phone", "ann").await.ok();
    let told_and_rung = async |event: Value| {
        app.invoke("notify", event.clone()).await;
        app.invoke("phone-push", event).await;
        (back.notifications().await.len(), google.rung().len())
    };

    assert_eq!(told_and_rung(late).await, (0, 0));
    assert_eq!(told_and_rung(credit_now("after")).await, (1, 1));
}

#[tokio::test]
async fn a_renewed_token_stays_dead_whatever_shape_its_claims_have() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let (then, later) = (seconds() - 5, seconds() + 30);
    let password = json!({"method": "password", "timestamp": then});
    let second_factor = json!({"method": "totp", "timestamp": later});
    // What a token has before the deletion, what its renewal has, and what a new sign-in has.
    let sessions = [
        [json!({"auth_time": then}), json!({"auth_time": then}), json!({"auth_time": later})],
        [
            json!({"amr": [password]}),
            json!({"amr": [second_factor, password]}),
            json!({"amr": [second_factor]}),
        ],
        [json!({"amr": ["sso", password]}), json!({"amr": ["sso", password]}), json!({})],
        ["a", "a", "b"].map(|id| json!({"amr": ["password"], "session_id": id})),
        ["a", "a", "b"].map(|id| json!({"amr": null, "session_id": id})),
        ["a", "a", "b"].map(|id| json!({"origin_jti": id})),
        ["a", "a", "b"].map(|id| json!({"sid": id})),
    ];

    for (number, [first, renewal, new]) in sessions.into_iter().enumerate() {
        let with = |claims, iat| {
            let claims = super::changed(claims, json!({"iat": iat}));
            bearer(&app, &issuer.token_with(&number.to_string(), claims))
        };
        with(first, then).delete("/api/me").await.ok();
        assert_eq!(with(renewal, later).get("/api/me").await.status, 401, "shape {number}");
        assert_eq!(with(new, later).get("/api/me").await.status, 200, "shape {number}");
    }
}

#[tokio::test]
async fn a_cognito_pool_is_one_issuer_under_both_of_its_addresses() {
    const SECRET: &str = "a shared secret of more than 32 characters";
    let [original, updated] = ["", "issuer-"].map(|prefix| {
        format!("https://{prefix}cognito-idp.us-east-1.amazonaws.com/us-east-1_Pool")
    });
    // With a shared secret, no keys are fetched from either address.
    let trusting = |url: &str| {
        let issuers = format!("{url} app");
        [("OidcIssuers", &*issuers), ("OidcSharedSecretIssuer", url), ("OidcSharedSecret", SECRET)]
            .map(|(name, value)| (name.to_owned(), value.to_owned()))
    };
    let signed_in_at = seconds() - 5;
    let ann = |app: &TestApp, url: &str| {
        let claims = json!({
            "iss": url, "aud": "app", "sub": "ann", "auth_time": signed_in_at, "exp": seconds() + 3600,
        });
        bearer(app, &Key::Secret(SECRET.into()).sign(json!({}), &claims))
    };
    let mut app = TestApp::configured(|it| it.parameters = trusting(&original).into()).await;
    let profile = me(&ann(&app, &original)).await;
    assert_eq!(me(&ann(&app, &updated)).await, profile);

    app.options.parameters = trusting(&updated).into();
    let app = app.restart().await;

    assert_eq!(me(&ann(&app, &updated)).await, profile);
    ann(&app, &updated).delete("/api/me").await.ok();
    ann(&app, &original).get("/api/me").await.refused(401, "UNAUTHENTICATED");
}

#[tokio::test]
async fn a_player_whom_the_release_let_be_called_former_player_keeps_their_name_and_matches() {
    let app = TestApp::start().await;
    let (ann, ctx) = (app.guest().await, app.context());
    let rename = ctx.commit(async |tx| {
        let mut profile: Profile =
            tx.load(Profile::key_of(&PlayerId::new(&ann.uid))).await?.unwrap();
        profile.display_name = FORMER_PLAYER.to_owned();
        tx.put(&profile)
    });
    rename.await.unwrap();

    versus_bot(&ann).await.finish_fairly(&app).await;
    app.drain().await;

    let profile = me(&ann).await;
    assert_eq!(
        json!([profile["displayName"], profile["onlineStats"]["wins"]]),
        json!([FORMER_PLAYER, 1])
    );
    ann.patch("/api/me", json!({"displayName": "\u{200b}"})).await.refused(400, "INVALID_ARGUMENT");
}

#[tokio::test]
async fn a_player_who_comes_back_is_still_blocked_and_is_nobodys_acquaintance() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let ann = Player { uid: "ann".into(), client: bearer(&app, &issuer.token("ann")) };
    let (blocker, opponent) = (app.guest().await, app.guest().await);
    play_sudoku(&opponent, &ann).await;
    block(&blocker, &ann).await.ok();

    ann.delete("/api/me").await.ok();
    app.skip(TimeDelta::seconds(1)).await;
    me(&bearer(&app, &later_sign_in(&issuer, "ann"))).await;

    assert_eq!(names_in(&blocker, "blocks").await.len(), 1);
    assert_eq!(names_in(&opponent, "people").await.len(), 0);
}

//! Adding a passkey, and signing in with it.

use chrono::TimeDelta;
use futures::future::join_all;
use parlor::{
    client::{Client, Reply},
    host::Fault,
};
use parlor_platform::tokens::Audience;
use parlor_simulation::Authenticator;
use serde_json::{Value, json};

use super::{Device, SESSIONS, assert_refused, listed};
use crate::{
    app::TestApp,
    players::{issuer::encode, veteran::kinds_holding},
    push::Log,
    squares::pool::{Pool, balance, enter},
};

pub const PASSKEYS: &str = "/api/me/passkeys";
const ORIGIN: &str = "https://play.invalid";

async fn start(more: &[(&str, &str)]) -> TestApp {
    TestApp::with(&[&[("PublicUrl", ORIGIN)], more].concat()).await
}

pub async fn creation(player: &Client, device: &Authenticator, origin: &str) -> Value {
    device.create(&player.post("/api/me/passkeys/options", json!({})).await.ok(), origin)
}

pub async fn answer(app: &TestApp, device: &Authenticator, origin: &str) -> Value {
    device.get(&app.anonymous().post("/api/auth/passkey/options", json!({})).await.ok(), origin)
}

pub async fn sign_in(app: &TestApp, answer: Value) -> Reply {
    app.anonymous().post("/api/auth/passkey", answer).await
}

async fn add(player: &Client) -> Authenticator {
    let device = Authenticator::generate();
    player.post(PASSKEYS, creation(player, &device, ORIGIN).await).await.ok();
    device
}

#[tokio::test]
async fn a_passkey_opens_the_wallet_on_a_new_device_and_no_board_that_refuses_guests() {
    let pool = Pool::on(start(&[]).await).await;
    let ann = pool.player(500).await;
    let free = pool.open(json!({"priceCents": 0, "prizeCents": 400, "guestsAllowed": false})).await;
    let device = add(&ann).await;
    pool.skip(TimeDelta::minutes(1)).await;

    let back = Device::of(&pool, sign_in(&pool, answer(&pool, &device, ORIGIN).await).await.ok());

    assert_eq!((&back.uid, balance(&back).await), (&ann.uid, 500));
    back.refresh(&pool).await.ok();
    enter(&back, &free, [7]).await.refused(400, "GUESTS_NOT_ALLOWED");
    assert_eq!(listed(&ann, PASSKEYS, "lastUsedAt").await, json!([pool.now()]));
    pool.drain().await;
    let told = ann.notified("way_in_added").await;
    assert_eq!(told.iter().map(|it| &it["way"]).collect::<Vec<_>>(), ["device", "passkey"]);
}

#[tokio::test]
async fn the_options_ask_for_a_passkey_that_a_new_device_can_find_and_store_nothing() {
    let app = start(&[]).await;
    let ann = app.named("Ann").await;
    add(&ann).await;
    app.drain().await;
    let before = app.meter();

    let create = ann.post("/api/me/passkeys/options", json!({})).await.ok()["publicKey"].take();
    let get = app.anonymous().post("/api/auth/passkey/options", json!({})).await.ok();

    assert_eq!(create["authenticatorSelection"]["residentKey"], "required");
    assert_eq!(json!([create["rp"]["id"], create["user"]["name"]]), json!(["play.invalid", "Ann"]));
    assert_eq!(create["excludeCredentials"].as_array().unwrap().len(), 1);
    assert_eq!(get["publicKey"]["userVerification"], "required");
    assert_eq!(get["publicKey"]["allowCredentials"], json!([]));
    assert_eq!(app.meter().since(&before).writes, 0);
    assert_refused(ann.with_token(get["ticket"].as_str().unwrap()).get("/api/me").await);
}

#[tokio::test]
async fn an_answer_is_good_once_though_it_is_sent_many_times_at_once() {
    let app = start(&[]).await;
    let ann = app.guest().await;
    let answer = answer(&app, &add(&ann).await, ORIGIN).await;
    app.faults().arrange(Fault::LostReply, "sessions", 0, 4);

    let replies = join_all((0..5).map(|_| sign_in(&app, answer.clone()))).await;

    assert_eq!(replies.iter().filter(|reply| reply.status == 200).count(), 1);
    assert!(assert_refused(sign_in(&app, answer).await).contains("has been used"));
    assert_eq!(listed(&ann, SESSIONS, "current").await, json!([true, false]));
}

#[tokio::test]
async fn an_answer_counts_only_with_its_own_ticket_and_signature_and_in_time() {
    let log = Log::capture();
    let app = start(&[]).await;
    let ann = app.guest().await;
    let device = add(&ann).await;
    let (real, other) = (answer(&app, &device, ORIGIN).await, answer(&app, &device, ORIGIN).await);
    let ctx = app.context();
    let asked = ctx.verify_token(real["ticket"].as_str().unwrap()).await.unwrap().sub;
    let (late, _) = ctx.sign_token(&asked, Audience::Passkey, TimeDelta::zero()).await.unwrap();
    let signature = "/credential/response/signature";

    for (place, value) in [
        ("/ticket", other["ticket"].clone()),
        ("/ticket", json!(late)),
        ("/ticket", json!(ann.token())),
        ("/ticket", creation(&ann, &device, ORIGIN).await["ticket"].take()),
        (signature, other.pointer(signature).unwrap().clone()),
        (signature, json!("")),
        ("/credential/response/authenticatorData", json!("AAAA")),
        ("/credential/response/clientDataJSON", json!("AAAA")),
    ] {
        let mut forged = real.clone();
        *forged.pointer_mut(place).unwrap() = value;
        assert_refused(sign_in(&app, forged).await);
    }
    let shapeless = json!({"ticket": real["ticket"], "credential": {"id": 1}});
    assert!(
        sign_in(&app, shapeless).await.refused(400, "INVALID_ARGUMENT").contains("`credential`")
    );

    let mut as_another = real.clone();
    as_another["credential"]["response"]["userHandle"] = json!(encode([7; 16]));
    assert_refused(sign_in(&app, as_another).await);

    sign_in(&app, real).await.ok();
    assert_eq!(log.text(), "", "anyone could raise the alarm");
}

#[tokio::test]
async fn an_answer_from_a_frame_in_another_site_is_refused() {
    let app = start(&[]).await;
    let device = add(&app.guest().await.client).await;
    let options = app.anonymous().post("/api/auth/passkey/options", json!({})).await.ok();
    let challenge = &options["publicKey"]["challenge"];
    let client = |framed: bool| json!({"type": "webauthn.get", "challenge": challenge, "origin": ORIGIN, "crossOrigin": framed});

    assert_refused(sign_in(&app, device.sign(&options, &client(true).to_string())).await);
    sign_in(&app, device.sign(&options, &client(false).to_string())).await.ok();
}

#[tokio::test]
async fn a_thief_can_neither_use_up_the_owners_passkey_nor_mute_the_warnings() {
    let app = start(&[]).await;
    let ann = app.guest().await;
    let (own, thiefs) = (add(&ann).await, add(&ann).await);
    let mute = ann.put("/api/me/push", json!({"muted": ["way_in_added"]})).await;
    mute.refused(400, "INVALID_ARGUMENT");
    for _ in 0..30 {
        sign_in(&app, answer(&app, &thiefs, ORIGIN).await).await.ok();
    }

    sign_in(&app, answer(&app, &thiefs, ORIGIN).await).await.refused(429, "RESOURCE_EXHAUSTED");
    sign_in(&app, answer(&app, &own, ORIGIN).await).await.ok();
}

#[tokio::test]
async fn only_parlors_own_origin_and_those_that_the_operator_names_may_use_a_passkey() {
    let fingerprint = ["AB"; 32].join(":");
    let app = start(&[
        ("CorsOrigins", "https://other.invalid"),
        ("PasskeyOrigins", "https://game.invalid"),
        ("AndroidCertFingerprints", &fingerprint),
    ])
    .await;
    let ann = app.guest().await;
    let device = add(&ann).await;
    let android = format!("android:apk-key-hash:{}q6s", "q6ur".repeat(10));

    for origin in ["https://game.invalid", &android] {
        sign_in(&app, answer(&app, &device, origin).await).await.ok();
    }
    for origin in [
        "https://other.invalid",
        "https://sub.play.invalid",
        "https://play.invalid:8443",
        "http://play.invalid",
        "android:apk-key-hash:AAAA",
    ] {
        assert!(
            assert_refused(sign_in(&app, answer(&app, &device, origin).await).await)
                .contains("origin")
        );
        let made = creation(&ann, &Authenticator::generate(), origin).await;
        ann.post(PASSKEYS, made).await.refused(400, "INVALID_ARGUMENT");
    }
    let related = app.anonymous().get("/.well-known/webauthn").await.ok();
    assert_eq!(related, json!({"origins": ["https://game.invalid"]}));
}

#[tokio::test]
async fn at_an_ip_address_it_says_to_use_localhost_which_works() {
    let app = TestApp::start().await;
    let ann = app.guest().await;

    let refusal = ann.post("/api/me/passkeys/options", json!({})).await;
    assert!(refusal.refused(400, "FAILED_PRECONDITION").contains("localhost"));

    let ann = ann.by_name();
    ann.post(PASSKEYS, creation(&ann, &Authenticator::generate(), ann.url()).await).await.ok();
}

#[tokio::test]
async fn adding_is_safe_to_repeat_and_takes_no_passkey_or_ticket_of_another_player() {
    let app = start(&[]).await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    let device = Authenticator::generate();
    let made = creation(&ann, &device, ORIGIN).await;

    bo.post(PASSKEYS, made.clone()).await.refused(400, "INVALID_ARGUMENT");
    let passkey = ann.post(PASSKEYS, made.clone()).await.ok();
    assert_eq!(ann.post(PASSKEYS, made.clone()).await.ok(), passkey);
    bo.post(PASSKEYS, creation(&bo, &device, ORIGIN).await).await.refused(409, "ALREADY_EXISTS");

    let path = format!("{PASSKEYS}/{}", passkey["passkeyId"].as_str().unwrap());
    bo.delete(&path).await.ok();
    assert_eq!(sign_in(&app, answer(&app, &device, ORIGIN).await).await.ok()["uid"], ann.uid);
    ann.delete(&path).await.ok();
    assert_refused(sign_in(&app, answer(&app, &device, ORIGIN).await).await);
    assert!(ann.post(PASSKEYS, made).await.refused(400, "INVALID_ARGUMENT").contains("used"));
}

#[tokio::test]
async fn what_was_begun_before_a_sign_out_or_the_tenth_passkey_is_not_finished() {
    let app = start(&[]).await;
    let ann = Device::guest(&app).await;
    let lost = Device::beside(&app, &ann).await;
    let made = creation(&lost, &Authenticator::generate(), ORIGIN).await;

    ann.sign_out(&lost).await.ok();
    assert_refused(lost.post(PASSKEYS, made.clone()).await);

    for _ in 0..10 {
        add(&ann).await;
    }
    ann.post(PASSKEYS, made).await.refused(400, "FAILED_PRECONDITION");
    ann.post("/api/me/passkeys/options", json!({})).await.refused(400, "FAILED_PRECONDITION");
}

#[tokio::test]
async fn a_passkey_outlasts_an_operators_sign_out_unless_they_remove_it() {
    let app = start(&[]).await;
    let ann = app.guest().await;
    let device = add(&ann).await;
    let (operator, user) = (app.operator(), format!("/api/admin/users/{}", ann.uid));

    operator.post(&format!("{user}/sign-out"), json!({})).await.ok();
    assert_eq!(operator.get(&format!("{user}/sessions")).await.ok()["passkeys"], 1);
    let back = Device::of(&app, sign_in(&app, answer(&app, &device, ORIGIN).await).await.ok());
    back.get("/api/me").await.ok();

    operator.post(&format!("{user}/sign-out"), json!({"removePasskeys": true})).await.ok();
    assert_refused(sign_in(&app, answer(&app, &device, ORIGIN).await).await);
}

#[tokio::test]
async fn passkeys_are_exported_and_a_deleted_players_open_nothing() {
    let app = start(&[]).await;
    let ann = app.guest().await;
    let device = add(&ann).await;
    let passkeys = ann.get(PASSKEYS).await.ok()["items"].take();
    assert_eq!(ann.get("/api/me/export").await.ok()["passkeys"], passkeys);
    app.drain().await;

    // The profile goes, and the rest is left to the sweep.
    app.faults().arrange(Fault::CutOff, "account", 0, 1);
    assert_eq!(ann.delete("/api/me").await.status, 503);

    assert_refused(sign_in(&app, answer(&app, &device, ORIGIN).await).await);
    app.advance(TimeDelta::minutes(10)).await;
    assert_eq!(kinds_holding(&app, &ann.uid).await, ["departure"]);
}

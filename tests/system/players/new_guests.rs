//! The limit on the guests that one address makes.

use chrono::TimeDelta;
use futures::future::join_all;
use parlor::{
    client::{Client, Method, Reply},
    host::Fault,
};
use parlor_functions::tables;
use sha2::{Digest, Sha256};

use super::{
    count,
    issuer::{self, Issuer},
    me,
};
use crate::app::TestApp;

fn at(app: &TestApp, last: u8) -> Client {
    Client::from_address(app.host.url(), [127, 0, 0, last]).unwrap()
}

async fn sign_in(client: &Client, headers: &[(&str, &str)]) -> Reply {
    let mut request = client.request(Method::POST, "/api/auth/guest");
    for &(name, value) in headers {
        request = request.header(name, value);
    }
    client.send(request).await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_school_signs_in_a_hundred_at_once_and_the_501st_of_an_hour_waits() {
    let app = TestApp::start().await;
    let school = at(&app, 2);
    for _ in 0..5 {
        let replies = join_all((0..100).map(|_| sign_in(&school, &[]))).await;
        assert_eq!(count(&replies, 200), 100);
        app.skip(TimeDelta::minutes(1)).await;
    }
    let before = app.meter();

    let refused = sign_in(&school, &[]).await;

    assert!(refused.refused(429, "RESOURCE_EXHAUSTED").contains("this address"));
    assert_eq!(refused.headers["retry-after"], (55 * 60).to_string());
    let used = app.meter().since(&before);
    assert!(used.writes == 0 && used.read_units <= 5.0, "{used:?}");
    sign_in(&at(&app, 3), &[]).await.ok();
    app.skip(TimeDelta::minutes(55)).await;
    sign_in(&school, &[]).await.ok();
}

#[tokio::test]
async fn sign_ins_that_race_or_lose_a_reply_are_each_counted_once() {
    let app = TestApp::with(&[("GuestsPerAddress", "35")]).await;
    let there = at(&app, 2);
    app.faults().arrange(Fault::LostReply, "players", 0, 4);
    sign_in(&there, &[]).await.ok();

    let replies = join_all((0..50).map(|_| sign_in(&there, &[]))).await;

    assert_eq!([count(&replies, 200), count(&replies, 429)], [34, 16]);
}

#[tokio::test]
async fn no_header_changes_the_address_which_is_not_stored_and_only_127_0_0_1_is_exempt() {
    let app = TestApp::with(&[("GuestsPerAddress", "1")]).await;
    let there = at(&app, 2);
    sign_in(&there, &[]).await.ok();
    let forged = [
        ("x-forwarded-for", "127.0.0.1"),
        ("x-real-ip", "127.0.0.1"),
        ("cloudfront-viewer-address", "127.0.0.1:1"),
        ("x-origin-secret", ""),
    ];

    sign_in(&there, &forged).await.refused(429, "RESOURCE_EXHAUSTED");

    assert_eq!(app.guests(3).await.len(), 3);
    let stored = format!("{:?}", app.items(tables::PLAYERS).await);
    let plain_hash = hex::encode(&Sha256::digest([127, 0, 0, 2])[..8]);
    assert!(!stored.contains("127.0.0.2") && !stored.contains(&plain_hash));
}

#[tokio::test]
async fn a_limit_of_0_is_no_limit() {
    let app = TestApp::with(&[("GuestsPerAddress", "0")]).await;

    sign_in(&at(&app, 2), &[]).await.ok();
}

#[tokio::test]
async fn behind_cloudfront_each_viewer_is_counted_if_the_request_has_the_secret() {
    let hash = hex::encode(Sha256::digest("the secret"));
    let app = TestApp::with(&[("GuestsPerAddress", "1"), ("OriginSecretHash", &hash)]).await;
    let edge = at(&app, 2);

    for (secret, viewer, status) in [
        ("the secret", "192.0.2.1:4000", 200),
        ("the secret", "192.0.2.1:4001", 429),
        ("the secret", "2001:db8:0:1::1:4000", 200),
        ("the secret", "2001:db8:0:1:a:b:c:d:4000", 429),
        ("the secret", "2001:db8:0:2::1:4000", 200),
        ("a guess", "192.0.2.2:4000", 200),
        (&hash, "192.0.2.3:4000", 429),
    ] {
        let headers = [("x-origin-secret", secret), ("cloudfront-viewer-address", viewer)];
        assert_eq!(sign_in(&edge, &headers).await.status, status, "{viewer}");
    }
}

#[tokio::test]
async fn an_issuers_anonymous_newcomers_count_as_guests_and_nobody_else_does() {
    let issuer = Issuer::start().await;
    let app = TestApp::configured(|options| {
        options.parameters = issuer::parameters(&[&issuer]);
        options.parameters.push(("GuestsPerAddress".into(), "2".into()));
    })
    .await;
    let there = at(&app, 2);
    sign_in(&there, &[]).await.ok();
    me(&there.with_token(&issuer.anonymous_token("ann"))).await;

    let newcomer = there.with_token(&issuer.anonymous_token("bo"));

    newcomer.get("/api/me").await.refused(429, "RESOURCE_EXHAUSTED");
    me(&there.with_token(&issuer.token("cy"))).await;
    let app = app.restart().await;
    me(&at(&app, 2).with_token(&issuer.anonymous_token("ann"))).await;
}

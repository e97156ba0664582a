//! Caching an issuer's keys through rotations and outages.

use chrono::TimeDelta;
use parlor::client::Client;
use serde_json::json;

use super::{
    bearer,
    issuer::{Issuer, Key, trusting},
    link, me,
};
use crate::app::TestApp;

/// A fetch asks for the configuration and then for the keys.
const REQUESTS_A_FETCH: usize = 2;

fn signed_by(app: &TestApp, issuer: &Issuer, key: &Key, id: &str) -> Client {
    bearer(app, &key.sign(json!({"kid": id}), &issuer.claims("ann")))
}

#[tokio::test]
async fn keys_are_fetched_once_and_a_rotation_is_followed_at_once() {
    let issuer = Issuer::start().await;
    issuer.site().keys.push(json!({"kty": "from-the-future", "kid": "odd"}));
    let app = trusting(&[&issuer]).await;
    for subject in ["ann", "ben", "cas"] {
        me(&bearer(&app, &issuer.token(subject))).await;
    }
    assert_eq!(issuer.site().requests, REQUESTS_A_FETCH);

    let next = Key::ec();
    issuer.site().keys = vec![next.jwk("second")];

    assert_eq!(me(&signed_by(&app, &issuer, &next, "second")).await["uid"], "ann");
    assert_eq!(issuer.site().requests, 2 * REQUESTS_A_FETCH);
    bearer(&app, &issuer.token("ann")).get("/api/me").await.refused(401, "UNAUTHENTICATED");
}

#[tokio::test]
async fn a_withdrawn_key_is_trusted_for_ten_minutes_at_most() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let ann = bearer(&app, &issuer.token("ann"));
    me(&ann).await;

    issuer.site().keys.clear();
    app.host.skip_wall(TimeDelta::minutes(10));

    ann.get("/api/me").await.refused(401, "UNAUTHENTICATED");
}

#[tokio::test]
async fn invented_keys_do_not_make_a_fetch_each() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    me(&bearer(&app, &issuer.token("ann"))).await;
    let key = Key::ec();
    let clients: Vec<_> =
        (0..30).map(|id| signed_by(&app, &issuer, &key, &id.to_string())).collect();

    let replies =
        futures::future::join_all(clients.iter().map(|client| client.get("/api/me"))).await;

    assert_eq!(super::count(&replies, 401), 30);
    assert!(issuer.site().requests <= 3 * REQUESTS_A_FETCH);
    issuer.site().keys.push(key.jwk("0"));
    app.host.skip_wall(TimeDelta::seconds(5));
    me(&clients[0]).await;
}

#[tokio::test]
async fn an_issuer_that_is_down_gives_503_until_it_is_back() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let (ann, guest) = (bearer(&app, &issuer.token("ann")), app.guest().await);
    issuer.site().is_down = true;

    for reply in [ann.get("/api/me").await, link(&guest, &issuer.token("ben")).await] {
        reply.refused(503, "UNAVAILABLE");
        assert!(reply.headers.contains_key("retry-after"));
    }

    issuer.site().is_down = false;
    me(&ann).await;
}

#[tokio::test]
async fn known_keys_carry_players_through_a_day_of_outage() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let ann = bearer(&app, &issuer.token("ann"));
    me(&ann).await;
    issuer.site().is_down = true;

    app.host.skip_wall(TimeDelta::hours(23));
    for _ in 0..3 {
        me(&ann).await;
    }
    assert_eq!(issuer.site().requests, REQUESTS_A_FETCH + 1);
    let newer = signed_by(&app, &issuer, &Key::ec(), "second");
    newer.get("/api/me").await.refused(503, "UNAVAILABLE");

    app.host.skip_wall(TimeDelta::hours(1));
    ann.get("/api/me").await.refused(503, "UNAVAILABLE");
}

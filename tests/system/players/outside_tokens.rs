//! Signing in with each provider's tokens, and the tokens that are refused.

use futures::future::join_all;
use serde_json::json;

use super::{
    bearer, changed,
    issuer::{APP, Issuer, Key, encode, seconds, trusting},
    me,
};
use crate::{
    app::{Player, TestApp},
    sudoku::table::{Chair, ranked_between},
};

const SECRET: &str = "a shared secret of more than 32 characters";

#[tokio::test]
async fn firebase_users_keep_their_uid_and_anonymous_ones_are_guests_until_they_upgrade() {
    let firebase = Issuer::at("/the-app", Key::rsa()).await;
    let app = trusting(&[&firebase]).await;
    let uid = "kq3ZbX0aT5VhN2mW8cYdRfLpE7s1";

    let anonymous = bearer(&app, &firebase.anonymous_token(uid));
    let before = me(&anonymous).await;
    assert_eq!((&before["uid"], &before["isGuest"]), (&json!(uid), &json!(true)));

    let claims = json!({
        "user_id": uid, "auth_time": seconds() - 5, "email": "ann@example.com",
        "firebase": {"identities": {"email": ["ann@example.com"]}, "sign_in_provider": "password"},
    });
    let after = me(&bearer(&app, &firebase.token_with(uid, claims))).await;
    assert_eq!(after, changed(before, json!({"isGuest": false})));
    assert_eq!(me(&anonymous).await, after);
}

#[tokio::test]
async fn supabase_signs_with_published_keys_or_its_shared_secret() {
    let (supabase, other) = (Issuer::at("/auth/v1", Key::ec()).await, Issuer::start().await);
    supabase.site().lacks_configuration = true;
    let app = TestApp::with(&[
        ("OidcIssuers", &format!("{}/ authenticated,{} authenticated", supabase.url, other.url)),
        ("PrimaryIssuer", &supabase.url),
        ("OidcSharedSecretIssuer", &supabase.url),
        ("OidcSharedSecret", SECRET),
    ])
    .await;
    let uid = "0b0f6b52-6a4e-4c1f-9d0e-3f1c7a2b8e44";
    let shape = json!({
        "aud": "authenticated", "role": "authenticated", "is_anonymous": false, "aal": "aal1",
        "amr": [{"method": "password", "timestamp": seconds() - 5}],
        "user_metadata": {"name": "Ann"},
    });
    let with_secret = |secret: &str, changes| {
        let claims = changed(changed(supabase.claims(uid), shape.clone()), changes);
        bearer(&app, &Key::Secret(secret.into()).sign(json!({}), &claims))
    };

    let ann = me(&with_secret(SECRET, json!({}))).await;
    assert_eq!(supabase.site().requests, 0);
    assert_eq!(
        [&ann["uid"], &ann["displayName"], &ann["isGuest"]],
        [&json!(uid), &json!("Ann"), &json!(false)]
    );
    assert_eq!(me(&bearer(&app, &supabase.token_with(uid, shape.clone()))).await, ann);
    let visitor = with_secret(SECRET, json!({"sub": "visitor", "is_anonymous": true}));
    assert_eq!(me(&visitor).await["isGuest"], true);

    // The project's public API key is signed with the same secret.
    let api_key = json!({"iss": "supabase", "role": "anon", "sub": null, "aud": null});
    for refused in [
        with_secret(SECRET, api_key),
        with_secret(SECRET, json!({"iss": other.url})),
        with_secret("some other secret", json!({})),
    ] {
        refused.get("/api/me").await.refused(401, "UNAUTHENTICATED");
    }
}

#[tokio::test]
async fn cognito_names_its_app_in_aud_or_in_client_id() {
    let cognito = Issuer::at("/us-east-1_AbCdEfGhI", Key::rsa()).await;
    let app = trusting(&[&cognito]).await;

    for (claims, status) in [
        (json!({"token_use": "id", "cognito:username": "ann"}), 200),
        (json!({"token_use": "access", "aud": null, "client_id": APP}), 200),
        (json!({"token_use": "access", "aud": null, "client_id": "another-app"}), 401),
        (json!({"token_use": "access"}), 401),
        (json!({"token_use": "id", "aud": null, "client_id": APP}), 401),
        (json!({"token_use": "refresh"}), 401),
    ] {
        let reply = bearer(&app, &cognito.token_with("ann", claims.clone())).get("/api/me").await;
        assert_eq!(reply.status, status, "{claims}");
    }
}

#[tokio::test]
async fn google_and_apple_users_sign_in_from_any_of_the_apps_clients() {
    let (google, apple) = (Issuer::start().await, Issuer::start().await);
    let issuers = format!("{} web ios , {} com.example.app", google.url, apple.url);
    let app = TestApp::with(&[("OidcIssuers", &issuers)]).await;
    let from_google = |claims| bearer(&app, &google.token_with("110169484474386276334", claims));

    let on_web = me(&from_google(json!({"aud": "web", "azp": "web", "name": "Ann Lee"}))).await;
    let without_scheme = google.url.trim_start_matches("http://");
    let on_phone = from_google(json!({"iss": without_scheme, "aud": ["else", "ios"]}));
    assert_eq!(on_web["displayName"], "Ann Lee");
    assert_eq!(me(&on_phone).await, on_web);

    let claims = json!({
        "aud": "com.example.app", "email": "x1@privaterelay.example", "email_verified": "true",
        "auth_time": seconds() - 5, "nonce_supported": true, "amr": ["pwd"], "name": "\n",
    });
    let ben = me(&bearer(&app, &apple.token_with("001234.5f3e9a7c1b.0921", claims))).await;
    assert!(ben["displayName"].as_str().unwrap().starts_with("Player "));
    assert_eq!(ben["isGuest"], false);
}

#[tokio::test]
async fn a_token_that_is_wrong_in_any_one_way_is_401_and_creates_nobody() {
    let (issuer, other) = (Issuer::start().await, Issuer::at("", Key::ec()).await);
    let app = trusting(&[&issuer, &other]).await;
    let (now, claims, first) = (seconds(), issuer.claims("ann"), json!({"kid": "first"}));
    let with = |changes| issuer.token_with("ann", changes);
    let good = issuer.token("ann");
    let [header, payload, signature] = good.split('.').collect::<Vec<_>>().try_into().unwrap();
    let public_key = issuer.key.jwk("first")["n"].as_str().unwrap().to_owned();
    issuer.site().keys.push(Key::Secret(SECRET.into()).jwk("secret"));
    issuer.site().keys.push(changed(issuer.key.jwk("sealing"), json!({"use": "enc"})));

    for (flaw, token) in [
        ("expired", with(json!({"exp": now - 1}))),
        ("no expiry", with(json!({"exp": null}))),
        ("not yet valid", with(json!({"nbf": now + 600}))),
        ("issued in the future", with(json!({"iat": now + 600}))),
        ("another audience", with(json!({"aud": "another-app"}))),
        ("no audience", with(json!({"aud": null}))),
        ("a longer issuer", with(json!({"iss": format!("{}/more", issuer.url)}))),
        ("no subject", with(json!({"sub": null}))),
        ("an empty subject", with(json!({"sub": ""}))),
        ("an endless subject", with(json!({"sub": "x".repeat(3000)}))),
        (
            "another subject",
            format!("{header}.{}.{signature}", encode(issuer.claims("ben").to_string())),
        ),
        ("no signature", format!("{}.{payload}.", encode(r#"{"alg":"none","kid":"first"}"#))),
        ("another issuer's key", other.key.sign(first.clone(), &claims)),
        ("the wrong algorithm", issuer.key.sign(json!({"kid": "first", "alg": "ES256"}), &claims)),
        ("the public key as a secret", Key::Secret(public_key).sign(first, &claims)),
        ("a published secret", Key::Secret(SECRET.into()).sign(json!({"kid": "secret"}), &claims)),
        ("a key for encryption", issuer.key.sign(json!({"kid": "sealing"}), &claims)),
        ("posing as Parlor", with(json!({"iss": "parlor", "aud": "player"}))),
    ] {
        let reply = bearer(&app, &token).get("/api/me").await;
        assert_eq!((reply.status, reply.code()), (401, Some("UNAUTHENTICATED")), "{flaw}");
    }
    assert_eq!(app.meter().writes, 0);
    assert_eq!(me(&bearer(&app, &good)).await["uid"], "ann");
}

#[tokio::test]
async fn no_address_in_a_token_is_ever_fetched() {
    let (issuer, stranger) = (Issuer::start().await, Issuer::at("", Key::ec()).await);
    let app = trusting(&[&issuer]).await;
    let address = format!("{}/certs", stranger.url);
    let header =
        json!({"kid": address, "jku": address, "x5u": address, "jwk": stranger.key.jwk("first")});

    for token in [stranger.token("ann"), stranger.key.sign(header, &issuer.claims("ann"))] {
        bearer(&app, &token).get("/api/me").await.refused(401, "UNAUTHENTICATED");
    }
    assert_eq!(stranger.site().requests, 0);
}

#[tokio::test]
async fn the_same_subject_from_two_issuers_is_two_players() {
    let (primary, other) = (Issuer::start().await, Issuer::start().await);
    let app = trusting(&[&primary, &other]).await;

    let first = me(&bearer(&app, &other.token("ann"))).await;
    let second = me(&bearer(&app, &primary.token("ann"))).await;

    assert_ne!(first["uid"], "ann");
    assert_eq!(second["uid"], "ann");
    let later = other.token_with("ann", json!({"iat": seconds()}));
    assert_eq!(me(&bearer(&app, &later)).await, first);
}

#[tokio::test]
async fn a_subject_cannot_take_over_a_uid_or_shape_one() {
    let (primary, other) = (Issuer::start().await, Issuer::start().await);
    let app = trusting(&[&primary, &other]).await;
    let guest = app.guest().await;
    let outsider = me(&bearer(&app, &other.token("ben"))).await;

    for subject in [&guest.uid, outsider["uid"].as_str().unwrap(), "a#b", "a/b", "a,b", "a b", ".."]
    {
        let profile = me(&bearer(&app, &primary.token(subject))).await;
        let uid = profile["uid"].as_str().unwrap();
        assert!(uid != subject && uid.chars().all(|c| c.is_ascii_alphanumeric()), "{subject}");
        let later = primary.token_with(subject, json!({"iat": seconds()}));
        assert_eq!(me(&bearer(&app, &later)).await, profile);
    }
    assert_eq!(me(&guest).await["isGuest"], true);
}

#[tokio::test]
async fn ten_first_requests_at_once_make_one_player() {
    let (primary, other) = (Issuer::start().await, Issuer::start().await);
    let app = trusting(&[&primary, &other]).await;
    let clients: Vec<_> = (0..10)
        .map(|age| bearer(&app, &other.token_with("ann", json!({"iat": seconds() - age}))))
        .collect();

    let profiles = join_all(clients.iter().map(me)).await;

    assert!(profiles.iter().all(|profile| profile == &profiles[0]));
    assert_eq!(other.site().requests, 2);
}

#[tokio::test]
async fn a_move_costs_no_more_with_an_outside_token_than_with_a_guests() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let ann = Player { uid: "ann".to_owned(), client: bearer(&app, &issuer.token("ann")) };
    let (ann, guest) = ranked_between(&app, &ann, &app.guest().await).await;
    app.drain().await;
    let cost = async |chair: Chair| {
        let before = app.meter();
        chair.fill(1).await;
        let used = app.meter().since(&before);
        (used.reads, used.writes)
    };

    assert_eq!(cost(ann).await, cost(guest).await);
}

#[tokio::test]
async fn no_outside_token_is_an_operators() {
    let issuer = Issuer::start().await;
    let app = TestApp::with(&[("OidcIssuers", &format!("{} operator", issuer.url))]).await;
    let client = bearer(&app, &issuer.token_with("operator", json!({"aud": "operator"})));

    client.put("/api/admin/users/ann", json!({})).await.refused(403, "PERMISSION_DENIED");

    assert_eq!(app.meter().writes, 0);
}

#[tokio::test]
async fn a_mistake_in_the_settings_lets_no_outsider_in_and_keeps_no_guest_out() {
    let issuer = Issuer::start().await;
    let entry = format!("{} {APP}", issuer.url);
    for parameters in [
        [("OidcIssuers", issuer.url.as_str()), ("PrimaryIssuer", "")],
        [("OidcIssuers", &entry), ("PrimaryIssuer", &format!("{}/misspelt", issuer.url))],
        [("OidcIssuers", &entry), ("OidcSharedSecret", SECRET)],
    ] {
        let app = TestApp::with(&parameters).await;
        bearer(&app, &issuer.token("ann")).get("/api/me").await.refused(500, "INTERNAL");
        me(&app.guest().await.client).await;
    }
}

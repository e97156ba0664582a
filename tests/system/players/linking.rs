//! Tying an outside identity to a guest.

use futures::future::join_all;
use parlor::host::Fault;
use serde_json::json;

use super::{
    bearer, changed, count,
    issuer::{Issuer, trusting},
    link, me, rate,
    veteran::Veteran,
};
use crate::squares::pool::Pool;

#[tokio::test]
async fn a_guest_who_links_keeps_their_rating_wallet_and_games() {
    let issuer = Issuer::start().await;
    let pool = Pool::on(trusting(&[&issuer]).await).await;
    let Veteran { player: guest, friend, .. } = Veteran::join(&pool).await;
    let mut held = guest.get("/api/me/export").await.ok();

    link(&guest, &issuer.token("ann")).await.ok();

    pool.drain().await;
    let told = guest.notified("way_in_added").await.remove(0);
    let mut now_held = guest.get("/api/me/export").await.ok();
    let mut inbox = now_held["notifications"].take();
    let place = inbox.as_array().unwrap().iter().position(|it| *it == told).unwrap();
    held["notifications"].as_array_mut().unwrap().insert(place, inbox[place].take());
    held["profile"]["isGuest"] = json!(false);
    held["profile"]["issuers"] = json!([issuer.url]);
    let on_another_phone = bearer(&pool, &issuer.token("ann"));
    assert_eq!(on_another_phone.get("/api/me/export").await.ok(), held);
    assert_eq!(guest.get("/api/me/export").await.ok(), held);
    assert_eq!(on_another_phone.get(&friend.path()).await.ok()["you"], 1);
}

#[tokio::test]
async fn an_identity_in_use_is_refused_and_nothing_is_merged() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let (guest, linked) = (app.guest().await, app.guest().await);
    let tokens = ["signed-in", "linked", "brought-over"].map(|subject| issuer.token(subject));
    rate(&app, &guest.uid, 1300, 7).await;
    rate(&app, "brought-over", 1700, 9).await;
    let before = [
        me(&bearer(&app, &tokens[0])).await,
        link(&linked, &tokens[1]).await.ok(),
        me(&guest).await,
    ];

    for token in &tokens {
        assert!(link(&guest, token).await.refused(409, "ALREADY_EXISTS").contains("`idToken`"));
    }

    let [first, second, third] = tokens.map(|token| bearer(&app, &token));
    assert_eq!([me(&first).await, me(&second).await, me(&guest).await], before);
    assert_eq!(me(&third).await["onlineStats"]["elo"], 1700);
}

#[tokio::test]
async fn of_ten_guests_who_link_one_identity_at_once_one_gets_it() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let (guests, token) = (app.guests(10).await, issuer.token("ann"));

    let replies = join_all(guests.iter().map(|guest| link(guest, &token))).await;

    assert_eq!((count(&replies, 200), count(&replies, 409)), (1, 9));
    let winner = me(&bearer(&app, &token)).await["uid"].clone();
    for guest in &guests {
        assert_eq!(me(guest).await["isGuest"], guest.uid != winner);
    }
}

#[tokio::test]
async fn linking_again_is_harmless_but_a_second_identity_is_refused() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let guest = app.named("Ann").await;
    let expected = changed(me(&guest).await, json!({"isGuest": false}));
    let token = issuer.token_with("ann", json!({"name": "Ann's real name"}));

    app.faults().arrange(Fault::LostReply, "players", 0, 1);
    assert_eq!(link(&guest, &token).await.ok(), expected);
    assert_eq!(link(&guest, &token).await.ok(), expected);

    link(&guest, &issuer.token("ben")).await.refused(400, "FAILED_PRECONDITION");
}

#[tokio::test]
async fn an_anonymous_identity_does_not_end_a_players_time_as_a_guest() {
    let (firebase, apple) = (Issuer::start().await, Issuer::start().await);
    let app = trusting(&[&firebase, &apple]).await;
    let guest = app.guest().await;

    assert_eq!(link(&guest, &firebase.anonymous_token("ann")).await.ok()["isGuest"], true);

    let anonymous = bearer(&app, &firebase.anonymous_token("ann"));
    let profile = link(&anonymous, &apple.token("ann")).await.ok();
    assert_eq!((&profile["uid"], &profile["isGuest"]), (&json!(guest.uid), &json!(false)));
}

#[tokio::test]
async fn only_a_valid_outside_token_can_be_linked() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let (guest, other) = (app.guest().await, app.guest().await);

    for token in
        ["", "nonsense", other.token().unwrap(), &issuer.token_with("ann", json!({"exp": 1}))]
    {
        assert!(link(&guest, token).await.refused(401, "UNAUTHENTICATED").contains("`idToken`"));
    }
    let reply = guest.post("/api/auth/link", json!({})).await;
    assert_eq!(reply.refused(400, "INVALID_ARGUMENT"), "`idToken` is required.");
    assert_eq!(me(&guest).await["isGuest"], true);
}

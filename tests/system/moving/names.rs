//! Which names a player keeps, and what a bot is called.

use parlor::client::Client;
use parlor_core::players::Profile;
use parlor_rules::PlayerId;
use serde_json::{Value, json};

use crate::{
    app::TestApp,
    players::issuer::{Issuer, trusting},
    sudoku::table::{practise, versus_bot},
};

async fn name(player: &Client) -> Value {
    player.get("/api/me").await.ok()["displayName"].take()
}

/// The player's name after each of the three callables has sent `label`, which their seats share.
async fn name_after_sending(app: &TestApp, player: &Client, label: &str) -> Value {
    let lobby =
        app.guest().await.call("createPrivateMatch", json!({"difficulty": "easy"})).await.ok();
    let data = json!({
        "displayName": label, "difficulty": "easy", "waitSeconds": 0, "inviteCode": lobby["inviteCode"],
    });
    let mut names = Vec::new();
    for callable in ["matchmaking", "createPrivateMatch", "joinPrivateMatch"] {
        let id = player.call(callable, data.clone()).await.ok()["matchId"].take();
        let path = format!("/api/sudoku/matches/{}/resign", id.as_str().unwrap());
        let view = player.post(&path, json!({})).await.ok();
        let seat =
            view["players"].as_array().unwrap().iter().find(|it| it["playerNumber"] == view["you"]);
        names.extend([seat.unwrap()["displayName"].clone(), name(player).await]);
    }
    names.dedup();
    assert_eq!(names.len(), 1, "{names:?}");
    names.remove(0)
}

#[tokio::test]
async fn a_callable_renames_a_guest_unless_its_name_is_empty() {
    let app = TestApp::start().await;
    let ann = app.named("Ann").await;

    assert_eq!(name_after_sending(&app, &ann, "").await, "Ann");
    assert_eq!(name_after_sending(&app, &ann, "  ").await, "Ann");
    assert_eq!(name_after_sending(&app, &ann, "Annie").await, "Annie");
    let unseen = json!({"difficulty": "easy", "displayName": "\u{200b}"});
    let reply = ann.call("createPrivateMatch", unseen).await;
    assert!(reply.refused(400, "INVALID_ARGUMENT").contains("`displayName`"));
}

#[tokio::test]
async fn a_callable_never_replaces_a_name_that_a_player_came_with() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let signed_in = |uid, claims| app.anonymous().with_token(&issuer.token_with(uid, claims));
    app.operator().put("/api/admin/users/ann", json!({"displayName": "Ann"})).await.ok();
    let guest = app.guest().await;
    let path = format!("/api/admin/users/{}", guest.uid);
    app.operator().put(&path, json!({"displayName": "Eve"})).await.ok();
    name(&signed_in("bo", json!({"name": "Bo"}))).await;

    for (player, kept) in [
        (signed_in("ann", json!({"is_anonymous": true})), "Ann"),
        (signed_in("bo", json!({})), "Bo"),
        (
            signed_in("cy", json!({"user_metadata": {"name": "", "full_name": "Cy Young"}})),
            "Cy Young",
        ),
        (signed_in("di", json!({"is_anonymous": true, "user_metadata": {"name": "Di"}})), "Di"),
        (Client::clone(&guest), "Eve"),
    ] {
        assert_eq!(name_after_sending(&app, &player, "Host Player").await, kept);
        player.patch("/api/me", json!({"displayName": "Chosen"})).await.ok();
        assert_eq!(name(&player).await, "Chosen");
    }
}

#[tokio::test]
async fn a_callable_still_names_a_player_whose_provider_gave_no_name() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;
    let player = app.anonymous().with_token(&issuer.token("ann"));

    assert_eq!(name_after_sending(&app, &player, "Ann").await, "Ann");
    assert_eq!(name_after_sending(&app, &player, "Annie").await, "Annie");
}

#[tokio::test]
async fn a_profile_that_does_not_say_who_named_it_keeps_any_name_but_a_made_up_one() {
    let issuer = Issuer::start().await;
    let app = trusting(&[&issuer]).await;

    for (uid, stored, after) in [("ann", "Ann", "Ann"), ("bo", "Player 7267", "Host Player")] {
        let name = stored.to_owned().try_into().unwrap();
        app.context().create(&Profile::new(PlayerId::new(uid), name, app.now())).await.unwrap();
        let player = app.anonymous().with_token(&issuer.token(uid));
        assert_eq!(name_after_sending(&app, &player, "Host Player").await, after);
    }
}

#[tokio::test]
async fn the_inbox_calls_a_ranked_bot_by_its_name_and_a_practice_bot_a_bot() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.guest().await, app.guest().await);
    let chair = versus_bot(&ann).await;
    let view = chair.send("resign").await.ok();
    practise(&bo).await;
    app.drain().await;

    let bot = view["players"].as_array().unwrap().iter().find(|it| it["isAI"] == true).unwrap();
    let bot = bot["displayName"].as_str().unwrap();
    let told = |mut found: Vec<Value>| found.remove(0)["message"].take();
    let started = format!("Your Sudoku Duo match against {bot} has begun.");
    assert_eq!(told(ann.notified("match_started").await), started);
    assert_eq!(
        told(ann.notified("match_finished").await),
        format!("You lost to {bot} at Sudoku Duo.")
    );
    let practice = told(bo.notified("match_started").await);
    assert_eq!(practice, "Your Sudoku Duo match against a bot has begun.");
}

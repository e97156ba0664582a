//! Giving a player another name.

use chrono::TimeDelta;
use parlor::{client::Reply, host::Fault};
use parlor_platform::store::encode;
use parlor_rules::PlayerId;
use parlor_sudoku::{Played, StoredMatch};
use serde_json::json;

use super::{support, user};
use crate::{
    app::{Player, TestApp},
    players::veteran::{NAME, Veteran, kinds_holding},
    squares::pool::Pool,
    sudoku::table::{open_lobby, patient, private, queued, search},
};

async fn rename(app: &TestApp, player: &Player, locked: bool) -> Reply {
    support(app)
        .put(&user(player, "/name"), json!({"displayName": "Player 7", "locked": locked}))
        .await
}

#[tokio::test]
async fn the_old_name_is_nowhere_in_the_tables_and_the_running_match_goes_on() {
    let pool = Pool::start().await;
    let Veteran { player, friend, .. } = Veteran::join(&pool).await;
    let mut socket = friend.player.socket().await;

    rename(&pool, &player, false).await.ok();

    assert_eq!(kinds_holding(&pool, NAME).await, [""; 0]);
    let pushed = &socket.next("match").await["match"];
    assert_eq!(
        json!([pushed["status"], pushed["players"][0]["displayName"]]),
        json!(["active", "Player 7"])
    );
    pool.audited().await;
}

#[tokio::test]
async fn a_player_who_is_renamed_in_the_queue_sits_down_under_the_new_name() {
    let app = TestApp::start().await;
    let (ann, bo) = (app.named(NAME).await, app.guest().await);
    let waiting = queued(&app, &ann, patient()).await;

    rename(&app, &ann, false).await.ok();

    assert_eq!(search(&bo, patient()).await.unwrap()["opponent"]["displayName"], "Player 7");
    waiting.answer().await;
}

#[tokio::test]
async fn a_locked_name_is_changed_by_nobody_but_an_operator() {
    let app = TestApp::start().await;
    let (ann, again) = (app.named(NAME).await, json!({"displayName": NAME, "difficulty": "easy"}));
    assert_eq!(rename(&app, &ann, true).await.ok()["nameLocked"], true);

    ann.patch("/api/me", again.clone()).await.refused(403, "NAME_LOCKED");
    ann.call("createPrivateMatch", again.clone()).await.ok();
    app.operator().put(&user(&ann, ""), again.clone()).await.ok();

    assert_eq!(kinds_holding(&app, NAME).await, [""; 0]);
    rename(&app, &ann, false).await.ok();
    assert_eq!(ann.patch("/api/me", again).await.ok()["displayName"], NAME);
}

#[tokio::test]
async fn a_name_that_its_player_has_dropped_leaves_their_matches_too() {
    let app = TestApp::start().await;
    let ann = app.named(NAME).await;
    open_lobby(&ann).await;
    ann.patch("/api/me", json!({"displayName": "Player 7"})).await.ok();

    rename(&app, &ann, false).await.ok();

    assert_eq!(kinds_holding(&app, NAME).await, [""; 0]);
}

#[tokio::test]
async fn the_schedule_finishes_a_long_history_and_a_request_that_was_cut_off() {
    let app = TestApp::start().await;
    let (ann, _) = private(&app).await;
    ann.send("resign").await.ok();
    let played: StoredMatch =
        app.context().get(StoredMatch::key_of(&ann.id)).await.unwrap().unwrap();
    let copies = (0..520).flat_map(|number| {
        let copy = StoredMatch::new(&format!("copy{number}"), played.duel.clone());
        let line = Played::new(&PlayerId::new(&ann.player.uid), &copy);
        [encode(&copy, app.now()).unwrap(), encode(&line, app.now()).unwrap()]
    });
    app.host.load("SudokuTable", copies.collect()).await.unwrap();
    let with_the_old_name = async || {
        let matches = ann.player.list("/api/sudoku/matches").await.unwrap();
        matches.iter().filter(|it| it["players"][0]["displayName"] == "Ann").count()
    };
    app.faults().arrange(Fault::CutOff, "operator", 0, 1);

    assert!(rename(&app, &ann.player, false).await.is_retryable());
    assert_eq!(with_the_old_name().await, 521);
    rename(&app, &ann.player, false).await.ok();
    assert!((21..521).contains(&with_the_old_name().await));
    app.advance(TimeDelta::minutes(1)).await;

    assert_eq!(with_the_old_name().await, 0);
    assert_eq!(kinds_holding(&app, "follow-up").await, [""; 0]);
}

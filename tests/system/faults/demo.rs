//! `parlor demo`: one visitor, and stand-ins who play fifty times as fast.

use std::time::Duration;

use chrono::TimeDelta;
use parlor_simulation::demo::{Demo, WELCOME_CENTS};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::app::{Player, TestApp};

const PUZZLES: &str = "/api/sync/memory-flip";

async fn during_demo<T>(app: &TestApp, visit: impl Future<Output = T>) -> T {
    let demo = Demo::new(&app.host, &app.options.data, 50.0).unwrap();
    tokio::select! {
        () = demo.run() => panic!("the demo ended"),
        outcome = timeout(Duration::from_mins(3), visit) => outcome.expect("no stand-in came"),
    }
}

/// Stand-ins act in their own time, so a visitor can only look again.
async fn once(visitor: &Player, path: &str, holds: impl Fn(&Value) -> bool) -> Value {
    loop {
        let reply = visitor.get(path).await;
        if reply.status == 200 && holds(&reply.body) {
            return reply.body;
        }
        sleep(Duration::from_millis(50)).await;
    }
}

async fn open_the_app(visitor: &Player) {
    visitor.get("/api/me").await.ok();
    once(visitor, "/api/me/wallet", |wallet| wallet["balanceCents"] != 0).await;
}

async fn play_memory_flip(visitor: &Player) -> Value {
    let id = visitor.post(PUZZLES, json!({})).await.ok()["puzzle"]["id"].take();
    let is_over = |state: &Value| state["puzzle"]["gamePhase"] == "completed";
    loop {
        let path = format!("{PUZZLES}/{}", id.as_str().unwrap());
        let state = once(visitor, &path, |state| state["canPlay"] == true || is_over(state)).await;
        if is_over(&state) {
            return state;
        }
        let cards = state["puzzle"]["cards"].as_array().unwrap().iter();
        let hidden: Vec<_> = cards.filter(|card| card["status"] == "hidden").collect();
        let made = json!({"puzzleId": id, "card1Id": hidden[0]["id"], "card2Id": hidden[1]["id"]});
        visitor.post(&format!("{PUZZLES}/move"), made).await.ok();
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_visitor_keeps_one_gift_and_a_partner_who_plays_on_after_a_restart() {
    let app = TestApp::start().await;
    let visitor = app.guest().await;
    let couple = during_demo(&app, async {
        open_the_app(&visitor).await;
        once(&visitor, "/api/couples/me", |_| true).await
    })
    .await;
    assert_eq!(couple["partnerName"], "Robin (stand-in)");

    let app = app.restart().await;
    let visitor = app.rejoin(&visitor);
    let state = during_demo(&app, async {
        open_the_app(&visitor).await;
        play_memory_flip(&visitor).await
    })
    .await;

    let moves = state["moves"].as_array().unwrap();
    assert_eq!(moves.iter().filter(|made| made["playerId"] == couple["partnerId"]).count(), 3);
    assert_eq!(visitor.get("/api/me/wallet").await.ok()["balanceCents"], WELCOME_CENTS);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_stand_in_comes_back_and_the_gift_does_not_hinder_a_deletion() {
    let app = TestApp::start().await;
    let visitor = app.guest().await;
    during_demo(&app, async {
        open_the_app(&visitor).await;
        let before = once(&visitor, "/api/couples/me", |_| true).await;
        visitor.delete("/api/couples/me").await.ok();
        let after = once(&visitor, "/api/couples/me", |_| true).await;
        assert_eq!(after["partnerId"], before["partnerId"]);

        visitor.delete("/api/me").await.ok();
    })
    .await;

    visitor.get("/api/me").await.refused(401, "UNAUTHENTICATED");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stand_in_finishes_a_ranked_match_and_takes_a_rematch_minutes_later() {
    let app = TestApp::start().await;
    let visitor = app.guest().await;
    during_demo(&app, async {
        let search = json!({"difficulty": "easy", "waitSeconds": 25, "allowBot": false});
        let found = visitor.call("matchmaking", search).await.ok();
        assert_eq!(found["opponent"]["displayName"], "Eddie (stand-in)");

        let path = format!("/api/sudoku/matches/{}", found["matchId"].as_str().unwrap());
        let view = once(&visitor, &path, |view| view["status"] == "completed").await;
        assert_eq!(view["result"]["reason"], "completion");

        // To a stand-in, this is five minutes.
        sleep(Duration::from_secs(6)).await;
        visitor.post(&format!("{path}/rematch"), json!({})).await.ok();
        once(&visitor, &path, |view| view["rematch"]["matchId"].is_string()).await;
    })
    .await;
}

/// Takes the first legal action at every turn.
async fn play_to_the_end(visitor: &Player, path: &str) -> Value {
    let is_over = |view: &Value| view["status"] == "completed";
    loop {
        let view = once(visitor, path, |it| it["legalActions"][0].is_object() || is_over(it)).await;
        if is_over(&view) {
            return view;
        }
        let action = json!({"n": view["n"], "action": view["legalActions"][0]});
        visitor.post(&format!("{path}/actions"), action).await.ok();
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn stand_ins_play_four_in_a_row_and_goofspiel_and_their_rematches() {
    let app = TestApp::start().await;
    let visitor = app.guest().await;
    let meet = async |game: &str, name: &str| {
        let search = json!({"waitSeconds": 25, "allowBot": false});
        let found = visitor.post(&format!("/api/play/{game}/queue"), search).await.ok();
        let path =
            |it: &Value| format!("/api/play/{game}/matches/{}", it["matchId"].as_str().unwrap());
        let view = play_to_the_end(&visitor, &path(&found)).await;
        let opponent = &view["players"][usize::from(view["you"] == 0)];
        assert_eq!((&opponent["displayName"], &view["rated"]), (&json!(name), &json!(true)));
        assert_eq!(view["result"]["reason"], "completion");

        visitor.post(&format!("{}/rematch", path(&found)), json!({})).await.ok();
        let view = once(&visitor, &path(&found), |it| it["rematch"]["matchId"].is_string()).await;
        let again = play_to_the_end(&visitor, &path(&view["rematch"])).await;
        assert_eq!(again["result"]["reason"], "completion");
    };

    during_demo(&app, async {
        meet("four-in-a-row", "Fiona (stand-in)").await;
        meet("goofspiel", "Gus (stand-in)").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn three_stand_ins_make_up_a_table_of_spades_and_are_free_again_once_the_visitor_leaves() {
    let app = TestApp::start().await;
    let visitor = app.guest().await;
    let path = |it: &Value| format!("/api/play/spades/matches/{}", it["matchId"].as_str().unwrap());
    let play_and_leave = async |path: &str| {
        for _ in 0..3 {
            let view = once(&visitor, path, |it| it["legalActions"][0].is_object()).await;
            let action = json!({"n": view["n"], "action": view["legalActions"][0]});
            visitor.post(&format!("{path}/actions"), action).await.ok();
        }
        visitor.post(&format!("{path}/resign"), json!({})).await.ok();
        let view = once(&visitor, path, |it| it["status"] == "completed").await;
        let players = view["players"].as_array().unwrap();
        let names = players.iter().map(|it| it["displayName"].as_str().unwrap());
        assert_eq!(names.filter(|name| name.ends_with("(stand-in)")).count(), 3, "{view}");
        assert_eq!(view["result"]["reason"], "forfeit");
    };
    let search = async || {
        let search = json!({"waitSeconds": 25, "allowBot": false});
        path(&visitor.post("/api/play/spades/queue", search).await.ok())
    };

    during_demo(&app, async {
        let first = search().await;
        play_and_leave(&first).await;
        visitor.post(&format!("{first}/rematch"), json!({})).await.ok();
        let view = once(&visitor, &first, |it| it["rematch"]["matchId"].is_string()).await;
        play_and_leave(&path(&view["rematch"])).await;
        play_and_leave(&search().await).await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn stand_ins_fill_the_visitors_board_and_its_game_pays() {
    let app = TestApp::start().await;
    let visitor = app.guest().await;
    let board = during_demo(&app, async {
        open_the_app(&visitor).await;
        let mut indexes = (0..100).cycle();
        let id = loop {
            let on_sale = |games: &Value| games["items"][0].is_object();
            let games = once(&visitor, "/api/games?status=scheduled", on_sale).await;
            let id = games["items"][0]["gameId"].as_str().unwrap().to_owned();
            let entry = json!({"boardId": id, "selectedSquareIndexes": [indexes.next()]});
            if visitor.call("enterBoard", entry).await.status == 200 {
                break id;
            }
        };
        once(&visitor, &format!("/api/games/{id}"), |game| game["status"] == "final").await;
        format!("/api/boards/{id}")
    })
    .await;

    app.advance(TimeDelta::minutes(3)).await;

    let board = visitor.get(&board).await.ok();
    assert_eq!(board["status"], "closed");
    assert!(board["winners"].as_object().unwrap().values().all(Value::is_object), "{board}");
}

//! Being late at a larger table, and coming back.

use chrono::TimeDelta;
use serde_json::json;

use super::{
    probe::{self, PROBE},
    table::{FOUR, GOOFSPIEL, Table, listed, of_players},
};
use crate::app::TestApp;

#[tokio::test]
async fn a_late_player_is_told_each_time_and_plays_on_when_they_return() {
    let app = probe::app().await;
    let table = Table::new(&app, PROBE, 3).await;
    let view = table.view(0).await;
    assert_eq!(json!([view["timeoutAway"], view["timeoutForfeits"]]), json!([true, false]));

    for round in 0..2 {
        app.advance(TimeDelta::seconds(100)).await;
        assert_eq!(listed(&table.players[0], PROBE, "?unfinished=true").await.len(), 1);
        table.act(0, round + 1, json!("win")).await.refused(400, "SEAT_AWAY");
        let back = table.post(0, "return").await.ok();
        assert_eq!(of_players(&back, "isAway"), json!([false, false, false]));
        assert_eq!(table.post(0, "return").await.ok(), back);
        table.take_turn(1).await;
        table.take_turn(2).await;
    }

    let end = table.act(0, 2, json!("win")).await.ok();
    assert_eq!(end["result"]["outcomes"], json!(["win", "loss", "loss"]));
    assert_eq!(
        json!([end["log"][0]["type"], end["players"][0]["hasLeft"]]),
        json!(["timeout", false])
    );
    assert_eq!(table.players[0].notified("play_timed_out").await.len(), 2);
}

#[tokio::test]
async fn a_return_that_races_the_bots_action_has_one_outcome_under_faults() {
    let mut outcomes = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let app = probe::with_faults(Some(seed)).await;
        app.faults().enable(false);
        let table = Table::new(&app, PROBE, 3).await;
        app.advance(TimeDelta::seconds(61)).await;
        table.take_turn(1).await;
        app.faults().enable(true);
        let return_late = async {
            for _ in 0..seed % 4 * 2 {
                table.players[0].get("/health").await;
            }
            table.post(0, "return").await.ok()
        };

        let (back, acted) = tokio::join!(return_late, table.act(2, 0, json!("pass")));

        acted.ok();
        let now = table.view(0).await;
        let stands = json!([now["n"], now["toAct"], now["logLength"]]).to_string();
        assert!(["[1,[0],3]", "[2,[1],4]"].contains(&&*stands), "seed {seed}: {stands}");
        assert_eq!(json!([back["n"], now["players"][0]["isAway"]]), json!([now["n"], false]));
        outcomes.insert(stands);
    }
    assert_eq!(outcomes.len(), 2, "each side should win some race");
}

#[tokio::test]
async fn a_friendly_match_against_bots_alone_has_no_clock_unless_one_is_asked_for() {
    let app = TestApp::start().await;
    let ann = app.guests(1).await;
    let untimed = Table::of(&ann, FOUR, json!({"bots": 1})).await;
    let timed = Table::of(&ann, FOUR, json!({"bots": 1, "clock": {"perTurnSeconds": 60}})).await;

    app.advance(TimeDelta::days(30)).await;

    let view = untimed.take_turn(0).await;
    assert_eq!(
        json!([view["isTimed"], view["deadline"], view["refreshAt"]]),
        json!([false, null, null])
    );
    assert_eq!(timed.view(0).await["result"]["reason"], "timeout");
}

#[tokio::test]
async fn a_rematch_gives_a_bot_the_seat_of_whoever_the_match_went_on_without() {
    let app = TestApp::start().await;
    let table = Table::new(&app, GOOFSPIEL, 4).await;
    for seat in [3, 2, 1] {
        table.post(seat, "resign").await.ok();
    }
    let block = format!("/api/me/blocks/{}", table.players[3].uid);
    table.players[0].put(&block, json!({})).await.ok();

    for seat in [0, 2, 3] {
        assert_eq!(table.post(seat, "rematch").await.ok(), json!({"matchId": null}));
    }
    assert_eq!(table.view(0).await["rematch"]["waitingFor"], json!([1]));
    let agreed = table.post(1, "rematch").await.ok();

    let next = Table::at(GOOFSPIEL, &agreed["matchId"], table.players.clone()).view(0).await;
    assert_eq!(of_players(&next, "isAI"), json!([false, false, true, false]));
    assert_eq!(table.view(3).await["rematch"]["matchId"], json!(null));
    assert_eq!(table.post(3, "rematch").await.ok(), json!({"matchId": null}));
}

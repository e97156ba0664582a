//! Leaving a lobby or a match, and what is said of it before and after.

use chrono::TimeDelta;
use serde_json::{Value, json};

use super::{
    probe::{self, PROBE},
    table::{FOUR, GOOFSPIEL, Table, board, create, join, of_players},
};
use crate::app::{Player, TestApp};

async fn preview(table: &Table, seat: usize) -> Value {
    table.players[seat].get(&format!("{}/resign", table.path)).await.ok()
}

async fn unfinished(player: &Player, query: &str) -> Vec<String> {
    let matches = player.list(&format!("/api/play/unfinished{query}")).await.unwrap();
    let mut games: Vec<_> = matches.iter().map(|it| it["game"].as_str().unwrap().into()).collect();
    games.sort_unstable();
    games
}

fn departures(view: &Value) -> Value {
    assert_eq!(of_players(view, "leftBy"), of_players(view, "departure"));
    of_players(view, "departure")
}

#[tokio::test]
async fn three_of_four_who_resign_in_turn_each_get_the_place_that_they_were_told() {
    let app = TestApp::start().await;
    let table = Table::new(&app, GOOFSPIEL, 4).await;
    let mut told = Vec::new();

    for seat in 0..3 {
        let asked = preview(&table, seat).await;
        told.push(json!([asked["place"], asked["endsMatch"]]));
        table.post(seat, "resign").await.ok();
        app.skip(TimeDelta::seconds(1)).await;
    }

    assert_eq!(json!(told), json!([[4, false], [3, false], [2, true]]));
    assert_eq!(table.view(3).await["result"]["places"], json!([4, 3, 2, 1]));
    let late = table.players[3].get(&format!("{}/resign", table.path)).await;
    late.refused(400, "GAME_NOT_ACTIVE");
}

#[tokio::test]
async fn the_only_person_among_bots_is_told_that_resigning_ends_the_match() {
    let app = TestApp::start().await;
    let table = Table::of(&app.guests(1).await, GOOFSPIEL, json!({"seats": 4, "bots": 3})).await;

    assert_eq!(
        preview(&table, 0).await,
        json!({"place": 4, "endsMatch": true, "eloChange": null, "isNoShow": false, "version": table.view(0).await["version"]})
    );
    assert_eq!(table.post(0, "resign").await.ok()["result"]["places"][0], 4);
}

#[tokio::test]
async fn asking_what_resigning_costs_gives_the_real_figure_and_changes_nothing() {
    let app = TestApp::start().await;
    let table = Table::ranked([app.guest().await, app.guest().await], FOUR, json!(null)).await;
    let unplayed = preview(&table, 0).await;
    assert_eq!(json!([unplayed["unratedReason"], unplayed["isNoShow"]]), json!(["no_play", true]));
    let before = table.drop_discs(&[0, 1]).await;

    for _ in 0..4 {
        assert_eq!(preview(&table, 1).await["eloChange"], -16);
    }

    app.drain().await;
    assert_eq!((table.view(1).await, board(&app, FOUR).await), (before, json!([])));
    assert_eq!(table.post(1, "resign").await.ok()["result"]["eloChanges"], json!([16, -16]));
    app.guest().await.get(&format!("{}/resign", table.path)).await.refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn a_resignation_that_was_to_be_free_is_refused_once_the_rival_has_moved() {
    let app = TestApp::start().await;
    let table = Table::ranked([app.guest().await, app.guest().await], FOUR, json!(null)).await;
    let resign =
        async |told: &Value| table.post(0, &format!("resign?ifVersion={}", told["version"])).await;
    table.drop_discs(&[0]).await;
    let free = preview(&table, 0).await;
    table.act(1, 0, json!({"column": 1})).await.ok();

    resign(&free).await.refused(409, "ABORTED");

    let costly = preview(&table, 0).await;
    assert_eq!(json!([free["eloChange"], costly["eloChange"]]), json!([null, -16]));
    for _ in 0..2 {
        assert_eq!(resign(&costly).await.ok()["result"]["eloChanges"], json!([-16, 16]));
    }
}

#[tokio::test]
async fn a_draw_by_two_clocks_tells_them_from_the_seat_that_resigned() {
    let app = TestApp::start().await;
    let table = Table::new(&app, GOOFSPIEL, 3).await;
    app.skip(TimeDelta::milliseconds(59_999)).await;
    table.post(2, "resign").await.ok();

    app.advance(TimeDelta::seconds(1)).await;

    let end = table.view(0).await;
    assert_eq!(end["result"]["places"], json!([1, 1, 3]));
    assert_eq!(departures(&end), json!(["timeout", "timeout", "resignation"]));
}

#[tokio::test]
async fn whoever_runs_out_of_time_at_a_table_that_plays_on_is_told_once() {
    let app = TestApp::start().await;
    let table = Table::new(&app, GOOFSPIEL, 3).await;
    for seat in 0..2 {
        table.act(seat, 0, json!({"card": 1})).await.ok();
    }
    app.skip(TimeDelta::seconds(61)).await;

    for seat in 0..2 {
        table.act(seat, 1, json!({"card": 2})).await.ok();
    }
    app.drain().await;

    assert_eq!(of_players(&table.view(0).await, "isAway"), json!([false, false, true]));
    assert_eq!(table.players[2].notified("play_timed_out").await.len(), 1);
    assert_eq!(table.players[0].notified("play_timed_out").await.len(), 0);
}

#[tokio::test]
async fn a_view_says_whether_this_turn_may_run_out() {
    let app = probe::app().await;
    let table = Table::of(&app.guests(2).await, PROBE, json!({})).await;
    assert_eq!(table.view(0).await["timeoutForfeits"], true);
    assert_eq!(table.view(1).await["timeoutForfeits"], false);
    let mut told = Vec::new();

    for n in 0..3 {
        table.act(0, n, json!("repeatOnTimeout")).await.ok();
        told.push(table.view(1).await["timeoutForfeits"].take());
        app.advance(TimeDelta::seconds(60)).await;
    }

    assert_eq!(told, [false, false, true]);
    assert_eq!(departures(&table.view(1).await), json!([null, "timeout"]));
}

#[tokio::test]
async fn leaving_a_lobby_that_has_just_started_forfeits_nothing() {
    let app = TestApp::start().await;
    let table = Table::new(&app, FOUR, 2).await;

    for seat in 0..2 {
        assert_eq!(table.post(seat, "leave-lobby").await.ok()["status"], "active");
    }
}

#[tokio::test]
async fn guests_are_told_that_their_lobby_was_closed_or_has_expired() {
    let app = TestApp::start().await;
    let players = app.guests(2).await;
    let closed = Table::of(&players, GOOFSPIEL, json!({"seats": 3})).await;
    assert_eq!(closed.post(0, "leave-lobby").await.ok()["status"], "abandoned");
    Table::of(&players, GOOFSPIEL, json!({"seats": 4})).await;

    app.advance(TimeDelta::minutes(31)).await;

    assert_eq!(players[1].notified("play_lobby_closed").await.len(), 2);
    assert_eq!(players[0].notified("play_lobby_closed").await.len(), 0);
}

#[tokio::test]
async fn one_list_has_what_is_unfinished_in_every_game_as_of_now() {
    let app = TestApp::start().await;
    let players = app.guests(2).await;
    let slow = json!({"clock": {"perTurnSeconds": 86_400}});
    join(&players[1], &create(&players[0], GOOFSPIEL, slow).await.ok()).await.ok();
    Table::of(&players, FOUR, json!({})).await;
    Table::of(&players, FOUR, json!({})).await.let_seat_0_win().await;
    assert_eq!(unfinished(&players[1], "?limit=1").await, [FOUR, GOOFSPIEL]);

    app.skip(TimeDelta::seconds(60)).await;

    assert_eq!(unfinished(&players[1], "").await, [GOOFSPIEL]);
    assert!(unfinished(&app.guest().await, "").await.is_empty());
}

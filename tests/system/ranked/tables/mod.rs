//! Ranked tables of more than two.

mod crowds;
mod queue;
mod race;
mod ratings;

use chrono::TimeDelta;
use race::RACE;
use serde_json::{Value, json};

use super::{
    assert_audited,
    duel::{rated, record},
};
use crate::{
    app::{Player, TestApp},
    play::table::{Table, search},
};

/// A search that holds no call, and takes no bot.
fn people_only(seats: usize) -> Value {
    json!({"seats": seats, "waitSeconds": 25, "allowBot": false, "hold": false})
}

/// The same in teams, which are given by seat and repeat.
fn in_teams(seats: usize, teams: &[usize]) -> Value {
    with(people_only(seats), json!({"settings": {"teams": teams}}))
}

fn with(mut request: Value, more: Value) -> Value {
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    request
}

/// Asks how the search that gave the answer `earlier` stands.
async fn ask(player: &Player, request: &Value, earlier: &Value) -> Value {
    let request = with(request.clone(), json!({"searchId": earlier["search"]["id"]}));
    search(player, RACE, request).await.ok()
}

/// All search in turn, and the last completes the table. Its `players` are in the order of their seats.
async fn sit_down(players: &[Player], request: &Value) -> Table {
    let mut found = Value::Null;
    for player in players {
        assert!(found["matchId"].is_null(), "a match was made before all had searched");
        found = search(player, RACE, request.clone()).await.ok();
    }
    let mut table = Table::at(RACE, &found["matchId"], players.to_vec());
    let seated = uids(&table.view(0).await);
    table.players.sort_by_key(|player| seated.iter().position(|uid| *uid == player.uid).unwrap());
    table
}

/// Those of the people in a match, in the order of their seats.
fn uids(view: &Value) -> Vec<String> {
    let players = view["players"].as_array().unwrap();
    players.iter().filter_map(|player| Some(player["uid"].as_str()?.to_owned())).collect()
}

/// The next action of `table.players[nth]`.
async fn play(table: &Table, nth: usize, action: Value) -> Value {
    let n = table.view(nth).await["n"].as_u64().unwrap();
    table.act(nth, n as usize, action).await.ok()
}

/// Everyone passes once, in turn.
async fn go_round(table: &Table) {
    for nth in 0..table.players.len() {
        play(table, nth, json!("pass")).await;
    }
}

/// Ends the match with these `scores` by seat, and gives what it did to ratings.
async fn finish(table: &Table, nth: usize, scores: &[u8]) -> Value {
    play(table, nth, json!({"finish": scores})).await["result"]["eloChanges"].take()
}

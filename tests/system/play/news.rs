//! Notifications and phone pushes.

use chrono::TimeDelta;
use serde_json::{Value, json};

use super::{
    probe::{self, PROBE},
    table::{FOUR, GOOFSPIEL, Table},
};
use crate::{
    app::{Player, TestApp},
    push::{google::Google, register},
};

/// In alphabetical order, since the clock stands still.
async fn messages(player: &Player) -> Value {
    let inbox = player.notifications().await;
    let mut messages: Vec<_> = inbox.iter().map(|it| it["message"].as_str().unwrap()).collect();
    messages.sort_unstable();
    json!(messages)
}

#[tokio::test]
async fn a_turn_of_over_a_minute_is_filed_and_rings() {
    let google = Google::start().await;
    let app = TestApp::configured(|options| options.parameters = google.parameters()).await;
    let players = [app.named("Ann").await, app.named("Bo").await];
    register(&players[1], "phone", "phone").await.ok();
    let table = Table::of(&players, FOUR, json!({"clock": {"perTurnSeconds": 61}})).await;

    table.drop_discs(&[0]).await;
    table.drop_discs(&[0]).await;
    app.advance(TimeDelta::seconds(61)).await;

    assert_eq!(
        messages(&players[1]).await,
        json!([
            "It is your turn in Four in a Row against Ann.",
            "You lost at Four in a Row against Ann.",
            "Your Four in a Row match against Ann has begun.",
        ])
    );
    let turn = &players[1].notified("play_turn").await[0];
    assert_eq!((&turn["game"], &turn["matchId"]), (&json!(FOUR), &json!(table.id)));
    assert_eq!(app.host.metrics("PhonePushes"), [1.0]);
}

#[tokio::test]
async fn a_fast_match_tells_only_of_its_start_and_its_end() {
    let app = TestApp::start().await;
    let table = Table::new(&app, GOOFSPIEL, 3).await;
    for seat in 0..3 {
        table.act(seat, 0, json!({"card": 1})).await.ok();
    }
    table.post(0, "resign").await.ok();
    app.skip(TimeDelta::seconds(1)).await;
    table.post(1, "resign").await.ok();
    app.drain().await;

    let begun = "Your Goofspiel match has begun.";
    assert_eq!(
        messages(&table.players[0]).await,
        json!(["You took place 3 of 3 at Goofspiel.", begun])
    );
    assert_eq!(messages(&table.players[2]).await, json!(["You won at Goofspiel.", begun]));
}

#[tokio::test]
async fn a_turn_after_one_that_the_clock_played_counts_against_the_opponent() {
    let app = probe::app().await;
    let players = app.guests(2).await;
    let mut tables = Vec::new();
    for _ in 0..6 {
        tables.push(Table::of(&players, PROBE, json!({"clock": {"perTurnSeconds": 61}})).await);
    }
    app.drain().await;

    for n in 0..2 {
        for table in &tables {
            table.act(0, n, json!("repeatOnTimeout")).await.ok();
        }
        app.advance(TimeDelta::seconds(61)).await;
    }

    // The six first turns are real. The six starts leave room for four of the others.
    assert_eq!(players[1].notified("play_turn").await.len(), 6 + 4);
}

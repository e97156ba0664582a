//! No table keeps a deleted player's name, whatever they have done.

use std::{cmp::Reverse, collections::BTreeSet};

use aws_sdk_dynamodb::types::AttributeValue;
use chrono::TimeDelta;
use parlor::{
    host::ClockMode,
    template::{Stack, TEMPLATE},
};
use parlor_core::players::Profile;
use parlor_functions::tables::PLAYERS;
use parlor_platform::store::{Item, Row};
use parlor_simulation::{Settings, Simulation};
use serde_json::json;

use super::{
    bearer, import,
    issuer::{Issuer, parameters},
    me,
};
use crate::{
    app::{Player, TestApp},
    memory,
    play::table::{FOUR, GOOFSPIEL, Table},
    pools::office::{Office, create},
    push::{google::Google, register},
    sudoku::table::{Chair, join, open_lobby, practise, ranked_between},
};

/// Every item of every table, as its kind and all its text and bytes in lower case.
async fn everything(app: &TestApp) -> Vec<(String, String)> {
    fn text(value: &AttributeValue) -> String {
        match value {
            AttributeValue::S(string) => string.clone(),
            AttributeValue::B(bytes) => String::from_utf8_lossy(bytes.as_ref()).into_owned(),
            AttributeValue::Ss(strings) => strings.join("\n"),
            AttributeValue::L(list) => list.iter().map(|it| text(it) + "\n").collect(),
            AttributeValue::M(map) => {
                map.iter().map(|(key, it)| format!("{key}\n{}\n", text(it))).collect()
            }
            _ => String::new(),
        }
    }
    let mut all = Vec::new();
    for table in Stack::parse(TEMPLATE, &[]).unwrap().tables {
        let scan = app.host.dynamodb().scan().table_name(table.name).into_paginator();
        let items: Vec<Item> = scan.items().send().try_collect().await.unwrap();
        for item in items {
            all.push((text(&item["kind"]), text(&AttributeValue::M(item)).to_lowercase()));
        }
    }
    all
}

fn kinds_holding<'a>(items: &'a [(String, String)], name: &str) -> BTreeSet<&'a str> {
    let name = name.to_lowercase();
    items.iter().filter(|(_, text)| text.contains(&name)).map(|(kind, _)| kind.as_str()).collect()
}

/// Names that their owners no longer have by the time that they are deleted.
const FORMER_NAMES: [&str; 5] =
    ["Quill the Rude", "Ulric Before", "Ilse Imported", "Simulated 1", "Çheat sim"];

/// Does what the simulation does not, and leaves it under way.
async fn play_the_rest(app: &TestApp, issuer: &Issuer, google: &Google) {
    let operator = app.operator();
    let rude = app.named("Quill the Rude").await;
    let fickle = app.named("Ulric Before").await;
    let payer = app.named("Petra Payer").await;
    import(app, "ilse", json!({"displayName": "Ilse Imported", "onlineStats": {"wins": 3}}))
        .await
        .ok();
    let imported = Player { uid: "ilse".to_owned(), client: bearer(app, &issuer.token("ilse")) };
    let client = bearer(app, &issuer.token_with("otto", json!({"name": "Otto Outsider"})));
    let outsider = Player { uid: me(&client).await["uid"].as_str().unwrap().to_owned(), client };
    let cast = [rude.clone(), fickle.clone(), payer.clone(), imported.clone(), outsider.clone()];
    for player in &cast {
        register(player, "phone", &player.uid).await.ok();
    }

    let office = Office::of(&outsider, &create(app, &outsider, json!({})).await.ok());
    for (square, player) in cast.iter().enumerate() {
        office.take(player, [square]).await.ok();
    }
    office.post(&outsider, "paid", json!({"uid": payer.uid})).await.ok();
    office.post(&payer, "release", json!({"indexes": [2]})).await.ok();
    let finished = Office::of(&rude, &create(app, &rude, json!({})).await.ok());
    finished.take(&fickle, 0..99).await.ok();
    finished.draw().await;
    finished.end_on(&[0, 1, 2, 3]).await;

    let (won, lost) = ranked_between(app, &rude, &fickle).await;
    won.finish().await;
    lost.send("rematch").await.ok();
    let id = join(&rude, &open_lobby(&imported).await).await.ok()["matchId"].take();
    Chair::take(&rude, &id).await.fill(1).await;
    let id = open_lobby(&payer).await["matchId"].as_str().unwrap().to_owned();
    Chair { player: payer.clone(), id, answers: Vec::new() }.send("resign").await.ok();
    open_lobby(&outsider).await;
    practise(&fickle).await;

    let table = Table::of(&cast[..3], GOOFSPIEL, json!({"seats": 3})).await;
    let lobby = Table::of(&cast[2..], GOOFSPIEL, json!({"seats": 4})).await;
    lobby.post(1, "resign").await.ok();
    Table::of(&cast[..2], GOOFSPIEL, json!({"seats": 4})).await.post(0, "resign").await.ok();
    Table::ranked([imported.clone(), outsider.clone()], FOUR, json!({}))
        .await
        .let_seat_0_win()
        .await;

    memory::game::join(&fickle, &memory::game::invite(&rude).await).await.ok();
    rude.post(memory::game::ROOT, json!({})).await.ok();
    memory::game::invite(&payer).await;

    for place in [&won.path(), &table.path, &office.path] {
        let request = json!({"uid": rude.uid, "category": "name"});
        fickle.post(&format!("{place}/report"), request).await.ok();
    }
    app.drain().await;
    assert!(!google.rung().is_empty());

    let given = json!({"displayName": "Quentin Polite", "locked": true});
    operator.put(&format!("/api/admin/users/{}/name", rude.uid), given).await.ok();
    fickle.patch("/api/me", json!({"displayName": "Ulric After"})).await.ok();
    import(app, "ilse", json!({"displayName": "Ilse Again"})).await.ok();
    let suspension = format!("/api/admin/users/{}/suspension", imported.uid);
    operator.put(&suspension, json!({"reason": "Spam"})).await.ok();
    app.drain().await;
}

async fn cash_out_and_delete(app: &TestApp, uid: &str) {
    let (operator, path) = (app.operator(), format!("/api/admin/users/{uid}"));
    let balance = operator.get(&path).await.ok()["balanceCents"].as_i64().unwrap();
    if balance > 0 {
        let withdrawal = json!({"amountCents": -balance, "reference": "last"});
        operator.post(&format!("{path}/adjustments"), withdrawal).await.ok();
    }
    operator.delete(&path).await.ok();
    app.drain().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn after_a_run_of_every_feature_each_deleted_players_name_is_in_no_table() {
    let (issuer, google) = (Issuer::start().await, Google::start().await);
    let app = TestApp::configured(|options| {
        options.clock = ClockMode::Adjustable;
        options.parameters = [parameters(&[&issuer]), google.parameters()].concat();
    })
    .await;
    let settings = Settings { players: 4, ..Settings::default() };
    let simulation = Simulation::connect(&app.operator(), settings).await.unwrap();
    simulation.play_round().await;
    let report = simulation.finish();
    assert!(report.violations.is_empty(), "{report}");
    play_the_rest(&app, &issuer, &google).await;
    let before = everything(&app).await;
    let holders = kinds_holding(&before, "Ulric Before");
    assert!(holders.contains("match"), "packed bytes are searched, yet only {holders:?} hold it");

    let rows = app.items(PLAYERS).await.into_iter().map(|item| Row::from_item(item).unwrap());
    let mut players: Vec<Profile> = rows.filter_map(|row| row.open().unwrap()).collect();
    // "Simulated 12" goes before "Simulated 1", which is part of it.
    players.sort_by_key(|player| Reverse(player.display_name.len()));
    let mut leaks = Vec::new();
    let mut look_for = |items: &[(String, String)], name: &str| {
        leaks.extend(kinds_holding(items, name).iter().map(|kind| format!("{name} in {kind}")));
    };
    for (nth, Profile { uid, display_name, .. }) in players.iter().enumerate() {
        cash_out_and_delete(&app, &uid.to_string()).await;
        if players[nth + 1..].iter().all(|other| other.display_name != *display_name) {
            look_for(&everything(&app).await, display_name);
        }
    }
    app.advance(TimeDelta::minutes(5)).await;
    let after = everything(&app).await;
    for name in FORMER_NAMES {
        look_for(&after, name);
    }

    assert_eq!(leaks, [""; 0]);
}

//! Gathers what today's code says of itself, and samples of what has no schema.

use std::collections::HashSet;

use clap::CommandFactory;
use parlor::{commands::Cli, template::TEMPLATE};
use serde_json::{Value, json};

use super::events::events;
use crate::{
    app::TestApp,
    sudoku::table::{Chair, join, open_lobby},
};

#[derive(Clone)]
pub struct Sources {
    /// With every `$ref` written out, since the components' names are no promise.
    pub openapi: Value,
    pub template: Value,
    pub command: clap::Command,
    /// Events, socket messages, and answers that the OpenAPI document leaves out, by heading.
    pub samples: Value,
    /// The text of the client's entry point.
    pub client: String,
}

impl Sources {
    pub async fn gather() -> Self {
        let app = TestApp::configured(|options| options.faults = Some(1)).await;
        app.faults().enable(false);
        let anyone = app.anonymous();
        let mut samples = json!({
            "GET /app/config.json gives": anyone.get("/app/config.json").await.ok(),
            "GET /_local/meter gives": anyone.get("/_local/meter").await.ok(),
            "POST /_local/clock gives": anyone.post("/_local/clock", json!({"advanceSeconds": 1})).await.ok(),
            "POST /_local/faults gives": anyone.post("/_local/faults", json!({"enabled": false})).await.ok(),
        });
        // Its keys are whichever faults have happened.
        samples["GET /_local/meter gives"]["faultsByKind"] = json!({});
        for (heading, sample) in events().await.into_iter().chain(socket_messages(&app).await) {
            samples[heading] = sample;
        }
        let openapi = without_repeated_errors(anyone.get("/openapi.json").await.ok());
        let template: yaml_serde::Value = yaml_serde::from_str(TEMPLATE).unwrap();
        Self {
            openapi: inlined(&openapi, &openapi),
            template: json!(template),
            command: Cli::command(),
            samples,
            client: include_str!("../../../web/client/src/index.js").to_owned(),
        }
    }
}

/// A route's errors are listed as one, and writing every code out for each status takes long.
fn without_repeated_errors(mut document: Value) -> Value {
    let paths = document["paths"].as_object_mut().unwrap().values_mut();
    for operation in paths.flat_map(|item| item.as_object_mut().unwrap().values_mut()) {
        let mut seen = HashSet::new();
        operation["responses"].as_object_mut().unwrap().retain(|status, response| {
            status.as_str() < "400" || seen.insert(response["content"].to_string())
        });
    }
    document
}

fn inlined(value: &Value, document: &Value) -> Value {
    match (value, value["$ref"].as_str()) {
        (_, Some(target)) => inlined(document.pointer(&target[1..]).unwrap(), document),
        (Value::Object(fields), _) => {
            fields.iter().map(|(name, value)| (name, inlined(value, document))).collect()
        }
        (Value::Array(list), _) => list.iter().map(|value| inlined(value, document)).collect(),
        _ => value.clone(),
    }
}

async fn socket_messages(app: &TestApp) -> Vec<(String, Value)> {
    let (ann, bob) = (app.guest().await, app.guest().await);
    let invite = ann.post("/api/couples/invite", json!({})).await.ok();
    bob.post("/api/couples/join", invite).await.ok();
    let state = ann.post("/api/sync/memory-flip", json!({})).await.ok();
    let chair = Chair::take(&ann, &join(&bob, &open_lobby(&ann).await).await.ok()["matchId"]).await;
    app.drain().await;

    let mut socket = ann.socket().await;
    let mut messages = Vec::new();
    for (text, answer) in [(r#"{"action": "ping"}"#, "pong"), ("{}", "error")] {
        socket.0.send(text).await.unwrap();
        messages.push(socket.next(answer).await);
    }
    chair.fill(1).await;
    messages.push(socket.next("match").await);
    chair.send("resign").await.ok();
    messages.push(socket.next("notification").await);
    let flip = json!({"puzzleId": state["puzzle"]["id"], "cardId": "card_0"});
    let mover = if state["isMyTurn"] == true { &ann } else { &bob };
    let mut socket = mover.socket().await;
    mover.post("/api/sync/memory-flip/flip", flip).await.ok();
    messages.push(socket.next("puzzle").await);

    let headed = |it: Value| (format!("socket message {} gives", it["type"].as_str().unwrap()), it);
    messages.into_iter().map(headed).collect()
}

//! A pool, and what its host and friends do with it.

use chrono::TimeDelta;
use parlor::client::{Client, Reply};
use serde_json::{Value, json};

use crate::app::{Player, TestApp};

pub const UNTIL_KICK_OFF: TimeDelta = TimeDelta::hours(3);

pub struct Office {
    pub host: Player,
    pub id: String,
    pub path: String,
}

/// Asks for a pool at 100 cents a square on a game of its own, unless `options` says otherwise.
pub async fn create(app: &TestApp, host: &Client, options: Value) -> Reply {
    let game = json!({"homeTeam": "Otters", "awayTeam": "Herons", "startTime": app.now() + UNTIL_KICK_OFF});
    let mut request = json!({"name": "Third floor", "priceCents": 100});
    if options["gameId"].is_null() {
        request["game"] = game;
    }
    request.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    host.post("/api/pools", request).await
}

/// One field of each of a pool's people.
pub fn column(pool: &Value, field: &str) -> Value {
    pool["people"].as_array().unwrap().iter().map(|person| person[field].clone()).collect()
}

/// Each period's points, home and away, in a game whose periods end on these squares.
pub fn points_for(pool: &Value, squares: &[usize]) -> [Vec<u64>; 2] {
    [("home", 1), ("away", 10)].map(|(team, step)| {
        let digits = squares
            .iter()
            .map(|square| pool["numbers"][team][square / step % 10].as_u64().unwrap());
        let digits: Vec<_> = [0].into_iter().chain(digits).collect();
        digits.windows(2).map(|pair| (10 + pair[1] - pair[0]) % 10).collect()
    })
}

/// A player's messages about pools, in alphabetical order, since the clock stands still.
pub async fn messages(app: &TestApp, player: &Player) -> Vec<String> {
    app.drain().await;
    let inbox = player.notifications().await.into_iter().filter(|it| it["poolId"].is_string());
    let mut messages: Vec<_> = inbox.map(|it| it["message"].as_str().unwrap().to_owned()).collect();
    messages.sort();
    messages
}

impl Office {
    pub async fn open(app: &TestApp, options: Value) -> Self {
        let host = app.named("Hana").await;
        Self::of(&host, &create(app, &host, options).await.ok())
    }

    pub fn of(host: &Player, pool: &Value) -> Self {
        let text = |field: &str| pool[field].as_str().unwrap().to_owned();
        Self {
            host: host.clone(),
            id: text("poolId"),
            path: format!("/api/pools/{}", text("code")),
        }
    }

    pub async fn view(&self) -> Value {
        self.host.get(&self.path).await.ok()
    }

    /// As it was last saved, which reading it does not change.
    pub async fn saved(&self, app: &TestApp) -> Value {
        app.operator().get(&format!("/api/admin/pools/{}", self.id)).await.ok()
    }

    pub async fn post(&self, who: &Client, verb: &str, request: Value) -> Reply {
        who.post(&format!("{}/{verb}", self.path), request).await
    }

    pub async fn take(&self, who: &Client, squares: impl IntoIterator<Item = usize>) -> Reply {
        self.post(who, "squares", json!({"indexes": Vec::from_iter(squares)})).await
    }

    /// A new player, with these squares.
    pub async fn friend(
        &self,
        app: &TestApp,
        name: &str,
        squares: impl IntoIterator<Item = usize>,
    ) -> Player {
        let friend = app.named(name).await;
        self.take(&friend, squares).await.ok();
        friend
    }

    pub async fn draw(&self) -> Value {
        self.post(&self.host, "draw", json!({})).await.ok()
    }

    /// Draws if need be, and scores the periods so that they end on these squares. Four finish the game.
    pub async fn end_on(&self, squares: &[usize]) -> Value {
        let [home, away] = points_for(&self.draw().await, squares);
        let status = if squares.len() == 4 { "final" } else { "live" };
        let score = json!({"status": status, "periodsCompleted": squares.len(), "home": home, "away": away});
        self.host.put(&format!("{}/score", self.path), score).await.ok()
    }
}

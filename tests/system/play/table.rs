//! A match, and the people at it.

use parlor::client::Reply;
use serde_json::{Value, json};

use crate::app::{Player, TestApp};

pub const FOUR: &str = "four-in-a-row";
pub const GOOFSPIEL: &str = "goofspiel";
pub const SPADES: &str = "spades";

pub struct Table {
    pub id: String,
    pub path: String,
    /// By seat, unless a bot has an earlier one.
    pub players: Vec<Player>,
}

pub async fn create(host: &Player, game: &str, request: Value) -> Reply {
    host.post(&format!("/api/play/{game}/matches"), request).await
}

pub async fn join(guest: &Player, lobby: &Value) -> Reply {
    guest.post("/api/play/join", json!({"code": lobby["code"]})).await
}

pub async fn join_at(guest: &Player, lobby: &Value, seat: usize) -> Reply {
    guest.post("/api/play/join", json!({"code": lobby["code"], "seat": seat})).await
}

/// One field of each of a match's `players`.
pub fn of_players(view: &Value, field: &str) -> Value {
    view["players"].as_array().unwrap().iter().map(|player| player[field].clone()).collect()
}

pub async fn search(player: &Player, game: &str, request: Value) -> Reply {
    player.post(&format!("/api/play/{game}/queue"), request).await
}

/// Takes a bot from the queue of Four in a Row, drops one disc, and resigns.
pub async fn lose_to_a_bot(player: &Player) -> Value {
    let found = search(player, FOUR, json!({"waitSeconds": 0})).await.ok();
    let table = Table::at(FOUR, &found["matchId"], vec![player.clone()]);
    table.drop_discs(&[0]).await;
    table.post(0, "resign").await.ok()
}

/// The ids in a player's list of matches.
pub async fn listed(player: &Player, game: &str, query: &str) -> Vec<String> {
    let matches = player.list(&format!("/api/play/{game}/matches{query}")).await.unwrap();
    matches.iter().map(|it| it["matchId"].as_str().unwrap().to_owned()).collect()
}

/// The names and ratings on a leaderboard.
pub async fn board(app: &TestApp, game: &str) -> Value {
    let entries = app.anonymous().list(&format!("/api/play/{game}/leaderboard")).await.unwrap();
    entries.iter().map(|it| json!([it["rank"], it["displayName"], it["elo"]])).collect()
}

impl Table {
    pub fn at(game: &str, id: &Value, players: Vec<Player>) -> Self {
        let id = id.as_str().unwrap().to_owned();
        Self { path: format!("/api/play/{game}/matches/{id}"), id, players }
    }

    /// The first of `players` hosts, and the others join.
    pub async fn of(players: &[Player], game: &str, request: Value) -> Self {
        let lobby = create(&players[0], game, request).await.ok();
        for (seat, guest) in players.iter().enumerate().skip(1) {
            join_at(guest, &lobby, seat).await.ok();
        }
        Self::at(game, &lobby["matchId"], players.to_vec())
    }

    pub async fn new(app: &TestApp, game: &str, seats: usize) -> Self {
        Self::of(&app.guests(seats).await, game, json!({"seats": seats})).await
    }

    pub async fn ranked(mut players: [Player; 2], game: &str, settings: Value) -> Self {
        let request = json!({"settings": settings, "waitSeconds": 25});
        let (one, other) = tokio::join!(
            search(&players[0], game, request.clone()),
            search(&players[1], game, request)
        );
        let id = one.ok()["matchId"].take();
        assert_eq!(other.ok()["matchId"], id);
        if Self::at(game, &id, players.to_vec()).view(0).await["you"] == 1 {
            players.reverse();
        }
        Self::at(game, &id, players.into())
    }

    pub async fn view(&self, seat: usize) -> Value {
        self.players[seat].get(&self.path).await.ok()
    }

    pub async fn post(&self, seat: usize, verb: &str) -> Reply {
        self.players[seat].post(&format!("{}/{verb}", self.path), json!({})).await
    }

    pub async fn act(&self, seat: usize, n: usize, action: Value) -> Reply {
        let request = json!({"n": n, "action": action});
        self.players[seat].post(&format!("{}/actions", self.path), request).await
    }

    /// Where spectators read it, once seat 0 has admitted them.
    pub async fn watch_path(&self) -> String {
        let link = self.post(0, "spectators").await.ok();
        format!("/api/play/watch/{}", link["code"].as_str().unwrap())
    }

    /// Has a seat take the first of its legal actions.
    pub async fn take_turn(&self, seat: usize) -> Value {
        let view = self.view(seat).await;
        let n = view["n"].as_u64().unwrap() as usize;
        self.act(seat, n, view["legalActions"][0].clone()).await.ok()
    }

    /// Drops discs in turn from the start, and returns the last answer.
    pub async fn drop_discs(&self, columns: &[u8]) -> Value {
        let mut answer = Value::Null;
        for (nth, column) in columns.iter().enumerate() {
            answer = self.act(nth % 2, nth / 2, json!({"column": column})).await.ok();
        }
        answer
    }

    pub async fn let_seat_0_win(&self) -> Value {
        self.drop_discs(&[0, 1, 0, 1, 0, 1, 0]).await
    }
}

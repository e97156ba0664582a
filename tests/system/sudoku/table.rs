//! Sitting down at a match, and playing it from what the API shows.

use std::time::Duration;

use parlor::client::Reply;
use parlor_core::players::Profile;
use parlor_platform::Time;
use parlor_rules::PlayerId;
use parlor_sudoku::{
    Ticket,
    rules::puzzle::{Cell, Grid, Seat, solve},
};
use tokio::task::JoinHandle;

use super::*;

/// One player in one match.
#[derive(Clone)]
pub struct Chair {
    pub player: Player,
    pub id: String,
    /// The right move for each blank of their zone.
    pub answers: Vec<Value>,
}

impl Chair {
    /// Reads a started match and solves its puzzle.
    pub async fn take(player: &Player, id: &Value) -> Self {
        let id = id.as_str().expect("a match id").to_owned();
        let view = player.retrying().get(&format!("/api/sudoku/matches/{id}")).await.ok();
        let seat = if view["you"] == 1 { Seat::One } else { Seat::Two };
        let givens = grid(&view["gameState"]["initialBoard"]);
        let solution = solve(&givens).unwrap();
        let answers = Cell::all()
            .filter(|&cell| seat.owns(cell) && givens.get(cell).is_none())
            .map(|cell| json!({"row": cell.row(), "col": cell.col(), "value": solution.get(cell).unwrap().get()}))
            .collect();
        Self { player: player.clone(), id, answers }
    }

    pub fn path(&self) -> String {
        format!("/api/sudoku/matches/{}", self.id)
    }

    pub async fn view(&self) -> Value {
        self.player.get(&self.path()).await.ok()
    }

    /// Sends `resign`, `claim`, `here` or `rematch`.
    pub async fn send(&self, command: &str) -> Reply {
        self.player.post(&format!("{}/{command}", self.path()), json!({})).await
    }

    pub async fn play(&self, moves: &[Value]) -> Value {
        self.player.post(&format!("{}/moves", self.path()), json!({"moves": moves})).await.ok()
    }

    /// Fills the first `count` blanks.
    pub async fn fill(&self, count: usize) -> Value {
        self.play(&self.answers[..count]).await["match"].take()
    }

    pub async fn finish(&self) -> Value {
        self.fill(self.answers.len()).await
    }

    /// Fills the zone at a pace that is not flagged.
    pub async fn finish_fairly(&self, app: &TestApp) -> Value {
        app.skip(seconds(15)).await;
        self.finish().await
    }

    /// Wins a match that counts: `loser` moves too, and nothing is flagged.
    pub async fn beat(&self, app: &TestApp, loser: &Self) -> Value {
        loser.fill(1).await;
        self.finish_fairly(app).await
    }

    /// Resigns a match that counts, once both have moved.
    pub async fn concede(&self, winner: &Self) {
        winner.fill(1).await;
        self.fill(1).await;
        self.send("resign").await.ok();
    }

    /// A wrong digit for the `nth` blank.
    pub fn mistake(&self, nth: usize) -> Value {
        let mut attempt = self.answers[nth].clone();
        attempt["value"] = json!(attempt["value"].as_u64().unwrap() % 9 + 1);
        attempt
    }

    pub async fn update_elo(&self) -> Reply {
        self.player.call("updateElo", json!({"matchId": self.id})).await
    }
}

pub fn grid(rows: &Value) -> Grid {
    rows.to_string().replace(['[', ']', ','], "").parse().unwrap()
}

pub fn time(value: &Value) -> Time {
    value.as_str().expect("a time").parse().unwrap()
}

pub fn outcomes(answer: &Value) -> Vec<&str> {
    let results = answer["results"].as_array().unwrap();
    results.iter().map(|result| result["outcome"].as_str().unwrap()).collect()
}

pub fn count(list: &Value) -> usize {
    list.as_array().expect("a list").len()
}

#[track_caller]
pub fn assert_won(view: &Value, winner: u8, reason: &str) {
    let seen = json!([view["status"], view["result"]["winner"], view["result"]["reason"]]);
    assert_eq!(seen, json!(["completed", winner, reason]));
}

pub async fn stats(player: &Player) -> Value {
    player.get("/api/me").await.ok()["onlineStats"].take()
}

pub async fn matches_of(player: &Player) -> Vec<Value> {
    player.list("/api/sudoku/matches").await.unwrap()
}

pub async fn rated(app: &TestApp, elo: u32) -> Player {
    let player = app.guest().await;
    let key = Profile::key_of(&PlayerId::new(&player.uid));
    let ctx = app.context();
    let set = ctx.commit(async |tx| {
        let mut profile: Profile = tx.load(key.clone()).await?.unwrap();
        profile.stats.elo = elo;
        tx.put(&profile)
    });
    set.await.unwrap();
    player
}

/// A search that waits as long as it may for a human.
pub fn patient() -> Value {
    json!({"difficulty": "easy", "waitSeconds": 25, "allowBot": false})
}

/// Starts a search in the background.
pub fn search(player: &Player, data: Value) -> JoinHandle<Value> {
    let client = player.retrying();
    tokio::spawn(async move { client.call("matchmaking", data).await.ok() })
}

/// Starts a search, and returns once the player is waiting in the queue. No route tells that, so
/// this looks at their ticket.
pub async fn queued(app: &TestApp, player: &Player, data: Value) -> Searching {
    let before = ticket(app, player).await;
    let call = search(player, data);
    while !call.is_finished() && ticket(app, player).await == before {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    Searching(call)
}

async fn ticket(app: &TestApp, player: &Player) -> Option<Ticket> {
    app.context().get(Ticket::key_of(&PlayerId::new(&player.uid))).await.unwrap()
}

/// A matchmaking call that is under way.
pub struct Searching(JoinHandle<Value>);

impl Searching {
    pub async fn answer(self) -> Value {
        self.0.await.unwrap()
    }
}

/// A ranked match of `first` in seat one and `second` in seat two.
pub async fn ranked_between(app: &TestApp, first: &Player, second: &Player) -> (Chair, Chair) {
    let waiting = queued(app, first, patient()).await;
    app.skip(TimeDelta::milliseconds(1)).await;
    let id = search(second, patient()).await.unwrap()["matchId"].take();
    assert_eq!(waiting.answer().await["matchId"], id);
    (Chair::take(first, &id).await, Chair::take(second, &id).await)
}

pub async fn ranked(app: &TestApp) -> (Chair, Chair) {
    ranked_between(app, &app.named("Ann").await, &app.named("Bo").await).await
}

/// A ranked match that `winner` wins, and that has been rated.
pub async fn win(app: &TestApp, winner: &Player, loser: &Player) {
    let (first, second) = ranked_between(app, winner, loser).await;
    first.beat(app, &second).await;
    app.drain().await;
}

pub async fn open_lobby(host: &Player) -> Value {
    host.call("createPrivateMatch", json!({"difficulty": "easy"})).await.ok()
}

pub async fn join(guest: &Player, lobby: &Value) -> Reply {
    guest.call("joinPrivateMatch", json!({"matchCode": lobby["matchCode"]})).await
}

/// A private match of Ann in seat one and Bo in seat two.
pub async fn private(app: &TestApp) -> (Chair, Chair) {
    let (host, guest) = (app.named("Ann").await, app.named("Bo").await);
    let id = join(&guest, &open_lobby(&host).await).await.ok()["matchId"].take();
    (Chair::take(&host, &id).await, Chair::take(&guest, &id).await)
}

/// A ranked match against a bot.
pub async fn versus_bot(player: &Player) -> Chair {
    let found = search(player, json!({"difficulty": "easy", "waitSeconds": 0})).await.unwrap();
    Chair::take(player, &found["matchId"]).await
}

pub async fn practise(player: &Player) -> Chair {
    let view = player.post("/api/sudoku/practice", json!({"difficulty": "easy"})).await.ok();
    Chair::take(player, &view["matchId"]).await
}

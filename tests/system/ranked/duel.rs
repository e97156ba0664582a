//! A ranked match of any game, between two people.

use parlor::client::Reply;

use super::*;
use crate::{play::table::Table, sudoku::table::Chair};

pub const SUDOKU: &str = "sudoku";

pub struct Duel {
    pub id: String,
    game: &'static str,
    path: String,
    players: [Player; 2],
}

/// Starts or asks after a search that holds no call, and takes no bot.
pub async fn search(player: &Player, game: &str, search_id: &Value) -> Reply {
    let request = json!({
        "difficulty": "easy", "waitSeconds": 25, "allowBot": false, "hold": false, "searchId": search_id,
    });
    match game {
        SUDOKU => player.call("matchmaking", request).await,
        _ => player.post(&format!("/api/play/{game}/queue"), request).await,
    }
}

/// `[elo, wins, losses]`.
pub async fn record(app: &TestApp, player: &Player, game: &str) -> Value {
    app.drain().await;
    let account = app.operator().get(&user(player, "")).await.ok();
    let ratings = account["playRatings"].as_array().unwrap();
    let stats = match game {
        SUDOKU => Some(&account["onlineStats"]),
        _ => ratings.iter().find(|rating| rating["game"] == game),
    };
    stats.map_or(json!([1000, 0, 0]), |it| json!([it["elo"], it["wins"], it["losses"]]))
}

pub async fn adjust(app: &TestApp, player: &Player, request: Value) -> Reply {
    support(app).post(&user(player, "/rating-adjustments"), request).await
}

/// A new guest whom an operator has given a rating.
pub async fn rated(app: &TestApp, game: &str, elo: i32) -> Player {
    let player = app.guest().await;
    adjust(app, &player, json!({"game": game, "amount": elo - 1000, "reference": "start"}))
        .await
        .ok();
    player
}

impl Duel {
    pub async fn between(app: &TestApp, game: &'static str, one: &Player, other: &Player) -> Self {
        search(one, game, &Value::Null).await.ok();
        let mut found = search(other, game, &Value::Null).await.ok();
        if found["matchId"].is_null() {
            app.skip(TimeDelta::seconds(24)).await;
            found = search(other, game, &found["search"]["id"]).await.ok();
        }
        let id = found["matchId"].as_str().expect("a match").to_owned();
        let path = match game {
            SUDOKU => format!("/api/sudoku/matches/{id}"),
            _ => format!("/api/play/{game}/matches/{id}"),
        };
        Self { id, game, path, players: [one.clone(), other.clone()] }
    }

    /// A match that `loser` gives up after `moves` by each.
    pub async fn won(
        app: &TestApp,
        game: &'static str,
        [winner, loser]: [&Player; 2],
        moves: usize,
    ) -> Self {
        let duel = Self::between(app, game, winner, loser).await;
        duel.play(moves).await;
        duel.resign(loser).await;
        app.drain().await;
        duel
    }

    /// Each makes `moves` moves, up to five, which decide nothing.
    pub async fn play(&self, moves: usize) {
        let id = json!(self.id);
        if self.game == SUDOKU {
            for player in self.players.iter().filter(|_| moves > 0) {
                Chair::take(player, &id).await.fill(moves).await;
            }
            return;
        }
        let mut table = Table::at(self.game, &id, self.players.to_vec());
        if table.view(0).await["you"] == 1 {
            table.players.reverse();
        }
        for turn in 0..2 * moves {
            let action = match self.game {
                FOUR => json!({"column": turn % 7}),
                _ => json!({"card": turn / 2 + 1}),
            };
            table.act(turn % 2, turn / 2, action).await.ok();
        }
    }

    pub async fn resign(&self, player: &Player) {
        player.post(&format!("{}/resign", self.path), json!({})).await.ok();
    }

    /// Lets time end the match. In Sudoku Duo that takes a claim, which the first player makes.
    pub async fn run_out(&self, app: &TestApp) {
        app.skip(TimeDelta::seconds(60)).await;
        if self.game == SUDOKU {
            self.players[0].post(&format!("{}/claim", self.path), json!({})).await.ok();
        }
        app.advance(TimeDelta::seconds(61)).await;
    }

    pub async fn view(&self) -> Value {
        self.players[0].get(&self.path).await.ok()
    }

    /// `[rated, unratedReason]`.
    pub async fn standing(&self) -> Value {
        let view = self.view().await;
        assert_eq!(view["rated"] == true, !view["result"]["eloChanges"].is_null(), "{view}");
        json!([view["rated"], view["result"]["unratedReason"]])
    }

    /// What the match shows that it did to the first player's rating.
    pub async fn change(&self) -> Value {
        let view = self.view().await;
        match self.game {
            SUDOKU => view["result"]["eloChanges"][format!("player{}", view["you"])].clone(),
            _ => view["result"]["eloChanges"][view["you"].as_u64().unwrap() as usize].clone(),
        }
    }
}

//! Tests of the people whom a player has played with, of invites, and of blocks.

mod blocks;
mod invites;
mod lobbies;
mod offers;
mod queues;
mod recent;

use chrono::TimeDelta;
use parlor::client::Reply;
use serde_json::{Value, json};

use crate::{
    app::{Player, TestApp},
    play::table::{FOUR, GOOFSPIEL, Table},
    sudoku::table::{Chair, join, open_lobby},
};

async fn cast<const N: usize>(app: &TestApp, names: [&str; N]) -> [Player; N] {
    let mut players = Vec::new();
    for name in names {
        players.push(app.named(name).await);
    }
    players.try_into().ok().unwrap()
}

pub async fn block(player: &Player, other: &Player) -> Reply {
    player.put(&format!("/api/me/blocks/{}", other.uid), json!({})).await
}

pub async fn unblock(player: &Player, other: &Player) -> Reply {
    player.delete(&format!("/api/me/blocks/{}", other.uid)).await
}

pub async fn invite(player: &Player, other: &Player, code: &Value) -> Reply {
    player.post(&format!("/api/me/people/{}/invite", other.uid), json!({"code": code})).await
}

/// The names in the player's `people` or `blocks`.
pub async fn names_in(player: &Player, list: &str) -> Vec<String> {
    let items = player.get(&format!("/api/me/{list}")).await.ok()["items"].take();
    let name = |item: &Value| item["displayName"].as_str().unwrap().to_owned();
    items.as_array().unwrap().iter().map(name).collect()
}

/// A private match of Sudoku Duo, which the guest has resigned.
pub async fn play_sudoku(host: &Player, guest: &Player) -> [Chair; 2] {
    let id = join(guest, &open_lobby(host).await).await.ok()["matchId"].take();
    let chairs = [Chair::take(host, &id).await, Chair::take(guest, &id).await];
    chairs[1].send("resign").await.ok();
    chairs
}

/// A match of Goofspiel, which all but the first have resigned.
async fn play_goofspiel(players: &[&Player]) -> Table {
    let players: Vec<_> = players.iter().copied().cloned().collect();
    let table = Table::of(&players, GOOFSPIEL, json!({"seats": players.len()})).await;
    for seat in 1..players.len() {
        table.post(seat, "resign").await.ok();
    }
    table
}

async fn open_four(host: &Player) -> Value {
    crate::play::table::create(host, FOUR, json!({})).await.ok()
}

async fn told(app: &TestApp, player: &Player, kind: &str) -> Vec<Value> {
    app.drain().await;
    player.notified(kind).await
}

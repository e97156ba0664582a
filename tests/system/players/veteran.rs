//! A player who has left a trace in every area.

use aws_sdk_dynamodb::types::AttributeValue;
use parlor_functions::tables::{MEMORY, PLAYERS, SQUARES, SUDOKU, WALLETS};
use serde_json::json;

use crate::{
    app::{Player, TestApp},
    squares::pool::{Pool, enter},
    sudoku::table::{Chair, ranked_between, win},
};

pub const NAME: &str = "Zebulon Quill";
pub const SECRET_NOTE: &str = "a note to self";

pub struct Veteran {
    pub player: Player,
    /// Their opponent and partner, in the match that the two are playing now.
    pub friend: Chair,
    /// A board on which they have a square.
    pub board: String,
}

impl Veteran {
    /// They have won a match and are in another, have a puzzle under way, one saved document,
    /// and 400 cents left after buying square 7.
    pub async fn join(pool: &Pool) -> Self {
        let (player, friend) = (pool.named(NAME).await, pool.named("Bo").await);
        win(pool, &player, &friend).await;
        let (own, friend) = ranked_between(pool, &player, &friend).await;
        // Without a move, the match would be abandoned after five minutes.
        own.fill(1).await;
        friend.fill(1).await;

        let invite = player.post("/api/couples/invite", json!({})).await.ok();
        friend.player.post("/api/couples/join", invite).await.ok();
        player.post("/api/sync/memory-flip", json!({})).await.ok();
        player.put("/api/me/data/notes", json!({"text": SECRET_NOTE})).await.ok();

        let board = pool.open(json!({})).await;
        pool.adjust(&player, 500, "deposit").await.ok();
        enter(&player, &board, [7]).await.ok();
        pool.drain().await;
        Self { player, friend, board }
    }

    /// Refunds their stake and pays out their balance.
    pub async fn cash_out(&self, pool: &Pool) {
        pool.admin.post(&format!("/api/admin/boards/{}/cancel", self.board), json!({})).await.ok();
        pool.advance(chrono::TimeDelta::minutes(1)).await;
        pool.adjust(&self.player, -500, "withdrawal").await.ok();
        pool.drain().await;
    }
}

/// The kinds of the stored items, in any table, that hold `text` anywhere. Sorted, each once.
pub async fn kinds_holding(app: &TestApp, text: &str) -> Vec<String> {
    let mut kinds = Vec::new();
    for table in [PLAYERS, WALLETS, SUDOKU, SQUARES, MEMORY] {
        let items = app.items(table).await;
        let holding = items.iter().filter(|item| item.values().any(|value| holds(value, text)));
        kinds.extend(holding.map(|item| item["kind"].as_s().unwrap().clone()));
    }
    kinds.sort();
    kinds.dedup();
    kinds
}

/// Looks at what is stored, since a deleted player cannot ask.
pub async fn has_inbox(app: &TestApp, uid: &str) -> bool {
    !kinds_holding(app, &format!("inbox#{uid}")).await.is_empty()
}

fn holds(value: &AttributeValue, text: &str) -> bool {
    match value {
        AttributeValue::S(string) => string.contains(text),
        AttributeValue::B(bytes) => String::from_utf8_lossy(bytes.as_ref()).contains(text),
        AttributeValue::L(list) => list.iter().any(|value| holds(value, text)),
        AttributeValue::M(map) => map.iter().any(|(key, it)| key.contains(text) || holds(it, text)),
        _ => false,
    }
}

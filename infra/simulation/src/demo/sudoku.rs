//! Sudoku Duo opponents, one in each difficulty's queue.

use anyhow::{Context, Result};
use futures::future::join_all;
use parlor_tools::client::{Client, Reply};
use rand::RngExt;
use serde_json::{Value, json};

use super::{
    context::DemoContext,
    rival::{Rival, Script},
};
use crate::{
    strategy::{right_moves, slip},
    views::Match,
};

/// Difficulties and names.
const RIVALS: [(&str, &str); 4] =
    [("easy", "Eddie"), ("medium", "Maya"), ("hard", "Hugo"), ("expert", "Xenia")];

struct Sudoku {
    difficulty: &'static str,
}

pub(super) async fn send_rivals(demo: &DemoContext<'_>) {
    let rival = |(difficulty, name)| Rival { demo, name, script: Sudoku { difficulty } }.play();
    join_all(RIVALS.map(rival)).await;
}

impl Script for Sudoku {
    fn queue(&self) -> &str {
        self.difficulty
    }

    fn match_path(&self, id: &str) -> String {
        format!("/api/sudoku/matches/{id}")
    }

    async fn search(&self, client: &Client, mut search: Value) -> Reply {
        search["difficulty"] = self.difficulty.into();
        client.call("matchmaking", search).await
    }

    /// Takes 11 to 16 seconds a cell, by how many there are, and makes one error at most.
    async fn play_out(&self, rival: &Rival<'_, Self>, id: &str) -> Result<()> {
        let mut rng = rand::rng();
        let mut moves = right_moves(&rival.look(id).await?, &mut rng).context("no puzzle")?;
        let seconds_a_cell = moves.len() as f64 * 0.6;
        let unlucky = rng.random_range(0..=2 * moves.len());
        if let Some(&right) = moves.get(unlucky) {
            moves.insert(unlucky, slip(right));
        }
        for made in moves {
            for _ in 0..(seconds_a_cell * rng.random_range(0.4..1.6)).max(2.0) as u32 {
                rival.demo.pause(1.0).await;
                if !rival.look::<Match>(id).await?.is_active() {
                    return Ok(());
                }
            }
            rival.send(id, "moves", json!({"moves": [made]})).await?.result()?;
        }
        Ok(())
    }
}

//! An opponent in the queue of each ranked game under `/api/play`, an app's own games included.

use anyhow::{Context, Result};
use futures::future::join_all;
use parlor_games::FourInARow;
use parlor_rules::play::{BotTurn, Dice, Game as _};
use parlor_tools::client::{Client, Reply};
use rand::seq::IndexedRandom;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    context::{DemoContext, log_failure},
    rival::{Rival, Script},
};
use crate::views::{
    Page,
    play::{FOUR_IN_A_ROW, GOOFSPIEL, Game, Match, path},
};

/// A new player's rating, so that a visitor can win.
const STRENGTH: u32 = 1000;

struct Play {
    game: String,
    /// Picks one of the legal actions.
    choose: fn(&Match) -> Option<Value>,
}

pub(super) async fn send_rivals(demo: &DemoContext<'_>) {
    let offered = log_failure(demo.operator.get("/api/play").await.read::<Page<Game>>());
    let ranked = offered.into_iter().flat_map(|page| page.items).filter(|it| it.ranked);
    let rivals = ranked.map(|Game { game, .. }| {
        let (name, choose): (_, fn(&Match) -> _) = match game.as_str() {
            FOUR_IN_A_ROW => ("Fiona", search_for_a_column),
            GOOFSPIEL => ("Gus", bid_near_the_prize),
            _ => ("Olive", take_any_action),
        };
        Rival { demo, name, script: Play { game, choose } }.play()
    });
    join_all(rivals).await;
}

impl Script for Play {
    fn queue(&self) -> &str {
        &self.game
    }

    fn match_path(&self, id: &str) -> String {
        path(&self.game, id, "")
    }

    async fn search(&self, client: &Client, search: Value) -> Reply {
        client.post(&format!("/api/play/{}/queue", self.game), search).await
    }

    /// Takes one to three seconds a turn.
    async fn play_out(&self, rival: &Rival<'_, Self>, id: &str) -> Result<()> {
        loop {
            rival.demo.pause(0.5).await;
            let view: Match = rival.look(id).await?;
            if !view.is_active() {
                return Ok(());
            }
            if view.legal_actions.is_empty() {
                continue;
            }
            rival.demo.pause(rand::random_range(1.0..2.5)).await;
            let action = (self.choose)(&view).context("the view offers no action")?;
            let reply = rival.send(id, "actions", json!({"n": view.n, "action": action})).await?;
            // The visitor may have resigned meanwhile.
            if reply.code() != Some("GAME_NOT_ACTIVE") {
                reply.result()?;
            }
        }
    }
}

fn search_for_a_column(view: &Match) -> Option<Value> {
    let turn = BotTurn::of(&FourInARow::deserialize(&view.state).ok()?, view.you?, STRENGTH);
    Some(json!(FourInARow::bot(&turn, &mut Dice::seeded(rand::random()))))
}

fn bid_near_the_prize(view: &Match) -> Option<Value> {
    let worth = view.state["prize"].as_u64()? + rand::random_range(0..3);
    let distance = |bid: &&Value| bid["card"].as_u64().map(|card| card.abs_diff(worth));
    view.legal_actions.iter().min_by_key(distance).cloned()
}

fn take_any_action(view: &Match) -> Option<Value> {
    view.legal_actions.choose(&mut rand::rng()).cloned()
}

//! Enough company for one visitor in the queue of each ranked game under `/api/play`, an app's own included.

use anyhow::{Context, Result};
use futures::future::join_all;
use parlor_games::FourInARow;
use parlor_rules::play::{BotTurn, Dice, Game as _};
use parlor_tools::client::{Client, Reply};
use rand::seq::IndexedRandom;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    accounts::MARK,
    context::{DemoContext, log_failure},
    rival::{Rival, Script},
    spades,
};
use crate::views::{
    Page,
    play::{FOUR_IN_A_ROW, GOOFSPIEL, Game, Match, SPADES, path},
};

/// A new player's rating, so that a visitor can win.
const STRENGTH: u32 = 1000;

struct Play {
    game: String,
    /// The game's id, with a number for any stand-in but its first.
    role: String,
    /// Picks one of the legal actions.
    choose: fn(&Match) -> Option<Value>,
}

pub(super) async fn send_rivals(demo: &DemoContext<'_>) {
    let offered = log_failure(demo.operator.get("/api/play").await.read::<Page<Game>>());
    let mut rivals = Vec::new();
    for Game { game, ranked_seats } in offered.into_iter().flat_map(|page| page.items) {
        let (names, choose): (&[_], fn(&Match) -> _) = match game.as_str() {
            FOUR_IN_A_ROW => (&["Fiona"], search_for_a_column),
            GOOFSPIEL => (&["Gus"], bid_near_the_prize),
            SPADES => (&["Sam", "Priya", "Theo"], spades::choose),
            _ => (&["Olive", "Ines", "Jon", "Kai", "Lena", "Max", "Noor"], take_any_action),
        };
        let company = ranked_seats.first().map_or(0, |seats| seats - 1);
        for (nth, &name) in names.iter().take(company).enumerate() {
            let role = if nth == 0 { game.clone() } else { format!("{game} {nth}") };
            let script = Play { game: game.clone(), role, choose };
            rivals.push(Rival { demo, name, script }.play());
        }
    }
    join_all(rivals).await;
}

impl Script for Play {
    fn queue(&self) -> &str {
        &self.role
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
            let own = &view.players[view.you.context("the match shows no seat")?];
            if own.has_left {
                return Ok(());
            }
            if own.is_away {
                rival.send(id, "return", json!({})).await?;
            } else if view.n > 0 && is_left_behind(&view, own.team) {
                rival.send(id, "resign", json!({})).await?;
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

    /// Stand-ins who answered each other's offers would keep them standing for ever.
    fn is_asked_again(&self, view: &Value) -> bool {
        let is_visitor = |seat: &Value| {
            let name = seat.as_u64().map(|seat| &view["players"][seat as usize]["displayName"]);
            name.and_then(Value::as_str).is_some_and(|name| !name.ends_with(MARK))
        };
        let mut askers = view["rematch"]["askedBy"].as_array().into_iter().flatten();
        view["rematch"]["matchId"].is_string()
            || (view["canRematch"] == true && askers.any(is_visitor))
    }
}

/// Whether the last visitor has left this team, or a table without teams. Giving up then ends the
/// match, and frees its stand-ins for the next.
fn is_left_behind(view: &Match, team: Option<usize>) -> bool {
    let visitors =
        || view.players.iter().filter(|it| !it.is_ai && !it.display_name.ends_with(MARK));
    visitors().all(|it| it.has_left) && visitors().any(|it| it.team == team)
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

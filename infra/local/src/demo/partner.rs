//! A Memory Flip partner for each visitor.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{Demo, complain, read};
use crate::{
    client::Client,
    simulation::{
        strategy::Recall,
        views::{Card, Page, Puzzle, PuzzleState},
    },
};

const ROLE: &str = "partner of ";
const NAME: &str = "Robin";
const PUZZLES: &str = "/api/sync/memory-flip";

/// Those who got a partner before the last restart.
pub fn earlier_visitors(demo: &Demo<'_>) -> Vec<String> {
    let roles = demo.troupe.roles();
    roles.iter().filter_map(|role| role.strip_prefix(ROLE)).map(str::to_owned).collect()
}

/// Pairs up with a new visitor, and plays on until they leave the couple. They choose the game.
pub async fn accompany(demo: &Demo<'_>, visitor: &str) -> Result<()> {
    let role = format!("{ROLE}{visitor}");
    let is_new = !demo.troupe.roles().contains(&role);
    let uid = demo.troupe.cast(&role, NAME).await?.uid;
    if is_new {
        let couple = json!({"user1Id": visitor, "user2Id": uid});
        let reply = demo.operator.put(&format!("/api/admin/couples/demo-{uid}"), couple).await;
        if reply.code() != Some("ALREADY_IN_COUPLE") {
            reply.result()?;
        }
    }

    let (mut recall, mut recalled_puzzle) = (Recall::default(), String::new());
    loop {
        demo.pause(1.5).await;
        let partner = demo.troupe.cast(&role, NAME).await?.client;
        let listed = partner.get(&format!("{PUZZLES}?limit=8")).await;
        if listed.code() == Some("NO_COUPLE") {
            return Ok(());
        }
        let puzzles =
            complain(read::<Page<Puzzle>>(listed)).into_iter().flat_map(|page| page.items);
        for puzzle in puzzles.filter(|puzzle| puzzle.current_player_id.as_ref() == Some(&uid)) {
            let state = read::<PuzzleState>(partner.get(&format!("{PUZZLES}/{}", puzzle.id)).await);
            let Some(PuzzleState { puzzle, can_play: true, .. }) = complain(state) else {
                continue;
            };
            if recalled_puzzle != puzzle.id {
                (recall, recalled_puzzle) = (Recall::default(), puzzle.id.clone());
            }
            complain(take_turn(demo, &partner, &puzzle, &mut recall).await);
        }
    }
}

async fn take_turn(
    demo: &Demo<'_>,
    partner: &Client,
    puzzle: &Puzzle,
    recall: &mut Recall,
) -> Result<()> {
    let (id, turn, mut rng) = (&puzzle.id, puzzle.turn_number, rand::rng());
    recall.see(puzzle.last_flipped.iter().flatten());
    let pending = puzzle.pending_card.as_ref().map(|card| card.id.clone());
    let first = pending.or_else(|| recall.first(puzzle, &mut rng)).context("no card is left")?;
    let flip = json!({"puzzleId": id, "cardId": first, "turnNumber": turn});
    let mut flipped: Value = read(partner.post(&format!("{PUZZLES}/flip"), flip).await)?;
    recall.see([&serde_json::from_value::<Card>(flipped["card"].take())?]);

    // Leaves the visitor's own two cards on show for a moment.
    demo.pause(2.0).await;
    let second = recall.second(puzzle, &first, &mut rng).context("one card is left")?;
    let made = json!({"puzzleId": id, "card1Id": first, "card2Id": second, "turnNumber": turn});
    let mut outcome: Value = read(partner.post(&format!("{PUZZLES}/move"), made).await)?;
    recall.see(&serde_json::from_value::<Vec<Card>>(outcome["flipped"].take())?);
    Ok(())
}

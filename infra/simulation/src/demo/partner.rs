//! A Memory Flip partner for each visitor.

use std::time::Instant;

use anyhow::{Context, Result};
use parlor_tools::client::Client;
use serde_json::{Value, json};

use super::context::{DemoContext, log_failure, user_path};
use crate::{
    strategy::Recall,
    views::{Card, Page, Puzzle, PuzzleState},
};

const ROLE: &str = "partner of ";
const NAME: &str = "Robin";
const PUZZLES: &str = "/api/sync/memory-flip";
/// How long a visitor who has left the couple has to invite someone else.
const RETURN_AFTER_SECONDS: f64 = 30.0;
/// How long that someone then has to join. Pairing with the stand-in withdraws the invite.
const INVITE_PATIENCE_SECONDS: f64 = 600.0;

/// Those who got a partner before the last restart.
pub(super) fn earlier_visitors(demo: &DemoContext<'_>) -> Vec<String> {
    let roles = demo.accounts.roles();
    roles.iter().filter_map(|role| role.strip_prefix(ROLE)).map(str::to_owned).collect()
}

/// Keeps the stand-in away from a visitor who is inviting someone else.
pub(super) fn stand_back(demo: &DemoContext<'_>, visitor: String) {
    demo.invited_at.borrow_mut().insert(visitor, Instant::now());
}

/// Is the visitor's partner whenever they have no other, until they delete their account.
pub(super) async fn accompany(demo: &DemoContext<'_>, visitor: &str) -> Result<()> {
    let role = format!("{ROLE}{visitor}");
    let uid = demo.accounts.for_role(&role, NAME).await?.uid;
    while demo.operator.get(&user_path(visitor)).await.status != 404 {
        let invited_at = demo.invited_at.borrow().get(visitor).copied();
        let waited = invited_at.map(|at| at.elapsed().as_secs_f64() * demo.speed);
        if waited.is_none_or(|seconds| seconds > INVITE_PATIENCE_SECONDS) {
            pair_up(demo, visitor, &uid).await?;
        }
        play(demo, &role, &uid).await?;
        demo.pause(RETURN_AFTER_SECONDS).await;
    }
    Ok(())
}

async fn pair_up(demo: &DemoContext<'_>, visitor: &str, stand_in: &str) -> Result<()> {
    let couple = json!({"user1Id": visitor, "user2Id": stand_in});
    let reply = demo.operator.put(&format!("/api/admin/couples/demo-{stand_in}"), couple).await;
    if reply.code() == Some("ALREADY_IN_COUPLE") { Ok(()) } else { reply.result().map(drop) }
}

/// Plays until the couple ends. The visitor chooses the game.
async fn play(demo: &DemoContext<'_>, role: &str, uid: &str) -> Result<()> {
    let (mut recall, mut recalled_puzzle) = (Recall::default(), String::new());
    loop {
        demo.pause(1.5).await;
        let partner = demo.accounts.for_role(role, NAME).await?.client;
        let listed = partner.get(&format!("{PUZZLES}?limit=8")).await;
        if listed.code() == Some("NO_COUPLE") {
            return Ok(());
        }
        let puzzles =
            log_failure(listed.read::<Page<Puzzle>>()).into_iter().flat_map(|page| page.items);
        for puzzle in puzzles.filter(|puzzle| puzzle.current_player_id.as_deref() == Some(uid)) {
            let state =
                partner.get(&format!("{PUZZLES}/{}", puzzle.id)).await.read::<PuzzleState>();
            let Some(PuzzleState { puzzle, can_play: true, .. }) = log_failure(state) else {
                continue;
            };
            if recalled_puzzle != puzzle.id {
                (recall, recalled_puzzle) = (Recall::default(), puzzle.id.clone());
            }
            log_failure(take_turn(demo, &partner, &puzzle, &mut recall).await);
        }
    }
}

async fn take_turn(
    demo: &DemoContext<'_>,
    partner: &Client,
    puzzle: &Puzzle,
    recall: &mut Recall,
) -> Result<()> {
    let (id, turn, mut rng) = (&puzzle.id, puzzle.turn_number, rand::rng());
    recall.see(puzzle.last_flipped.iter().flatten());
    let pending = puzzle.pending_card.as_ref().map(|card| card.id.clone());
    let first = pending.or_else(|| recall.first(puzzle, &mut rng)).context("no card is left")?;
    let flip = json!({"puzzleId": id, "cardId": first, "turnNumber": turn});
    let mut flipped: Value = partner.post(&format!("{PUZZLES}/flip"), flip).await.read()?;
    recall.see([&serde_json::from_value::<Card>(flipped["card"].take())?]);

    // Leaves the visitor's own two cards on show for a moment.
    demo.pause(2.0).await;
    let second = recall.second(puzzle, &first, &mut rng).context("one card is left")?;
    let made = json!({"puzzleId": id, "card1Id": first, "card2Id": second, "turnNumber": turn});
    let mut outcome: Value = partner.post(&format!("{PUZZLES}/move"), made).await.read()?;
    recall.see(&serde_json::from_value::<Vec<Card>>(outcome["flipped"].take())?);
    Ok(())
}

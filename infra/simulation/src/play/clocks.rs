//! Matches that are left to their clocks, and the endings that nobody asks for.

use rand::rngs::StdRng;
use serde_json::json;

use super::{lobby::Lobby, table::Sending};
use crate::{
    report::{Checked, require},
    round::{Round, eventually},
    views::{
        Seated,
        play::{FOUR_IN_A_ROW, GOOFSPIEL},
    },
};

const WEEK_SECONDS: u32 = 7 * 24 * 3600;

/// Closes a lobby, and leaves a bot waiting. If the clock can be moved that far, it also leaves a
/// lobby to expire, and a match with a week for each turn.
pub(super) async fn walk_away(round: &Round<'_>, mut rng: StdRng) -> Checked {
    let (host, guest) = (&round.crowd[2], &round.crowd[3]);
    let open = |game, terms| Lobby::open(round, host, game, terms);
    open(GOOFSPIEL, json!({"seats": 3})).await?.table.command(host, "/resign").await?;
    let brief = open(FOUR_IN_A_ROW, json!({"bots": 1, "clock": {"perTurnSeconds": 10}})).await?;
    round.play.deserted.borrow_mut().push(brief.table.id);
    if !round.sim.clock.is_movable() {
        return Ok(());
    }
    open(GOOFSPIEL, json!({"seats": 3})).await?;
    let long = open(FOUR_IN_A_ROW, json!({"clock": {"perTurnSeconds": WEEK_SECONDS}})).await?;
    long.join(guest).await?;
    long.table.play(3, Sending::Mixed, &mut rng).await?;
    let id = long.table.id;
    let is_listed = async || {
        let waiting = format!("/api/play/{FOUR_IN_A_ROW}/matches?myTurn=true");
        let listed = guest.list::<Seated>(&waiting).await?;
        let is_listed = listed.iter().any(|it| it.match_id.as_ref() == Some(&id));
        require!(Progress, is_listed, "match {id} is not among those that wait for {}", guest.uid);
        Ok(())
    };
    eventually(is_listed).await?;
    round.play.deserted.borrow_mut().push(id);
    Ok(())
}

/// Lets time pass until every deserted match has ended.
pub(crate) async fn await_endings(round: &Round<'_>) -> Checked {
    let (sim, deserted) = (round.sim, round.play.deserted.take());
    if !sim.is_lossy {
        for id in &deserted {
            sim.clock.until(async || require_told(round, id).await).await?;
            sim.log.count("time-outs seen to come from the schedule", 1);
        }
    }
    sim.clock.until(async || require_ended(round, &deserted).await).await
}

/// Reading the match would end it too. A notification, with nobody looking, takes the schedule,
/// the stream and the bus.
async fn require_told(round: &Round<'_>, id: &str) -> Checked {
    let (player, _) = round.play.with(id, |known| known.witness())?;
    let inbox = player.inbox().await?;
    let mut about = inbox.iter().filter(|it| it.match_id.as_deref() == Some(id));
    let is_told = about.any(|it| it.r#type == "play_finished");
    require!(Progress, is_told, "no scheduled run ended match {id} and told its players");
    Ok(())
}

async fn require_ended(round: &Round<'_>, ids: &[String]) -> Checked {
    for id in ids {
        let (player, path) = round.play.with(id, |known| known.witness())?;
        let view = round.play.saw(&player, player.get(&path).await?)?;
        require!(Progress, !view.is_active(), "no clock ended match {id}");
    }
    Ok(())
}

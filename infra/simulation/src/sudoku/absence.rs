//! Opponents who walk away, and the endings and ratings that nobody asks for.

use chrono::TimeDelta;
use rand::rngs::StdRng;

use super::{
    friendly::start_match,
    side::{send, solve},
};
use crate::{
    record::sudoku::{Absence, Reaction},
    report::{Checked, require},
    round::Round,
    views::Match,
};

/// A minute, and room for clocks that differ.
const IDLE: TimeDelta = TimeDelta::seconds(63);

pub(super) async fn walk_away(round: &Round<'_>, reaction: Reaction, mut rng: StdRng) -> Checked {
    let (present, absent, id) = start_match(round).await?;
    let mut moves = solve(&round.sudoku.read(&absent, &id).await?, &mut rng)?;
    moves.truncate(1);
    send(round, &absent, &id, &moves).await?;
    let since = round.sim.clock.now();
    round.sudoku.absences.borrow_mut().push(Absence { id, present, absent, since, reaction });
    Ok(())
}

pub(crate) async fn claim_absences(round: &Round<'_>) -> Checked {
    let (record, clock) = (&round.sudoku, &round.sim.clock);
    let absences = record.absences.borrow().clone();
    let Some(latest) = absences.iter().map(|absence| absence.since).max() else { return Ok(()) };
    clock.pass(latest + IDLE - clock.now()).await?;
    for Absence { id, present, absent, reaction, .. } in &absences {
        let claimed = record.command(present, id, "/claim").await?;
        require!(Moves, claimed.claim.is_some(), "match {id} took a claim and shows none");
        if *reaction == Reaction::Returns {
            let answered = record.command(absent, id, "/here").await?;
            let goes_on = answered.is_active() && answered.claim.is_none();
            require!(Moves, goes_on, "match {id} ignored the answer to a claim");
            record.command(present, id, "/resign").await?;
        }
    }
    Ok(())
}

/// Lets time pass until the unanswered claim has ended its match and every rating is made.
pub(crate) async fn await_endings(round: &Round<'_>) -> Checked {
    let absences = round.sudoku.absences.take();
    for absence in absences.iter().filter(|absence| absence.reaction == Reaction::StaysAway) {
        await_forfeit(round, absence).await?;
    }
    round.sim.clock.until(async || require_ratings(round).await).await
}

/// Reading the match would end it too. A notification, with nobody looking, takes the schedule,
/// the stream and the bus.
async fn await_forfeit(round: &Round<'_>, Absence { id, present, .. }: &Absence) -> Checked {
    let sim = round.sim;
    let is_told = async || {
        let inbox = present.inbox().await?;
        let is_told = inbox.iter().any(|it| it.r#type == "match_finished");
        require!(Progress, is_told, "no scheduled run ended match {id} and told its players");
        Ok(())
    };
    if !sim.is_lossy {
        sim.clock.until(is_told).await?;
        sim.log.count("forfeits seen to come from the schedule", 1);
    }
    let is_forfeit = async || {
        let Match { result, you, .. } = round.sudoku.read(present, id).await?;
        let is_won = result.is_some_and(|it| it.winner == you && it.reason == "forfeit");
        require!(Progress, is_won, "the claim in match {id} did not win it");
        Ok(())
    };
    sim.clock.until(is_forfeit).await
}

async fn require_ratings(round: &Round<'_>) -> Checked {
    let is_owed = |view: &Match| {
        let mut result = view.result.iter().filter(|it| it.unrated_reason.is_none());
        view.r#type == "ranked" && result.any(|it| it.elo_changes.is_none())
    };
    let known = round.sudoku.matches.borrow().clone();
    for (id, known) in known.iter().filter(|(_, known)| is_owed(&known.latest)) {
        let view = round.sudoku.read(&known.witness, id).await?;
        require!(Progress, !is_owed(&view), "match {id} was never rated");
    }
    Ok(())
}

//! The order in which a round is played and checked.

use chrono::TimeDelta;
use futures::{FutureExt, StreamExt, stream};

use super::{
    Simulation, annulments, inbox, memory, moderation, nagging, offices, other_routes, people,
    play, reminders,
    report::{Checked, require},
    round::{Round, Task},
    sessions, squares, sudoku,
};

const CHECKS_AT_ONCE: usize = 8;

impl Simulation {
    /// Plays one round with new players, lets its deadlines pass, and checks it.
    pub async fn play_round(&self) {
        let outcome = async { play(&Round::start(self).await?).await };
        self.log.note(Box::pin(outcome).await);
    }
}

async fn play(round: &Round<'_>) -> Checked {
    // Moving the clock would end the matches under way, so it stands until all are over.
    let scripts = [
        sudoku::scripts,
        squares::scripts,
        offices::scripts,
        nagging::scripts,
        memory::scripts,
        play::scripts,
        moderation::scripts,
        other_routes::scripts,
        sessions::scripts,
    ];
    together(round, "playing", scripts.iter().flat_map(|all| all(round)).collect()).await;

    together(round, "claiming", vec![sudoku::claim_absences(round).boxed_local()]).await;
    let mut payday = squares::adjustments(round);
    payday.push(squares::await_settlement(round).boxed_local());
    together(round, "paying", payday).await;
    together(round, "returning", vec![play::go_away_and_return(round).boxed_local()]).await;
    together(round, "timing out", vec![pass_deadlines(round).boxed_local()]).await;

    // What players should have follows from the games, and what they were told from both.
    let games = [sudoku::match_checks, squares::board_checks, memory::checks, play::match_checks];
    check(round, "checking games", games.iter().flat_map(|all| all(round)).collect()).await;
    let players =
        [sudoku::player_checks, squares::wallet_checks, play::player_checks, other_routes::checks];
    check(round, "checking players", players.iter().flat_map(|all| all(round)).collect()).await;
    check(round, "checking inboxes", vec![inbox::check(round).boxed_local()]).await;
    together(round, "annulling", vec![annulments::undo_results(round).boxed_local()]).await;
    together(round, "blocking", vec![people::invite_and_block(round).boxed_local()]).await;

    let dead = round.losses().await.dead_letters;
    require!(Progress, dead == 0, "{dead} records or events went to a dead-letter queue");
    Ok(())
}

async fn pass_deadlines(round: &Round<'_>) -> Checked {
    let (clock, log) = (&round.sim.clock, &round.sim.log);
    log.note(sudoku::await_endings(round).await);
    log.note(offices::await_results(round).await);
    log.note(squares::dispute(round).await);
    log.note(squares::correct_payouts(round).await);
    if clock.is_movable() {
        log.note(reminders::in_puzzles(round).await);
        log.note(memory::let_turns_lapse(round).await);
        log.note(reminders::in_matches(round).await);
        clock.pass(TimeDelta::days(8)).await?;
    } else {
        log.note_limit(
            "reminders, lapsed turns and expired lobbies and puzzles, which need a test clock",
        );
    }
    play::await_endings(round).await
}

async fn together(round: &Round<'_>, stage: &'static str, tasks: Vec<Task<'_>>) {
    carry_out(round, stage, usize::MAX, tasks).await;
}

async fn check(round: &Round<'_>, stage: &'static str, tasks: Vec<Task<'_>>) {
    carry_out(round, stage, CHECKS_AT_ONCE, tasks).await;
}

async fn carry_out(round: &Round<'_>, stage: &'static str, at_once: usize, tasks: Vec<Task<'_>>) {
    let progress = &round.sim.settings.progress;
    progress.set_prefix(stage);
    progress.set_position(0);
    progress.set_length(tasks.len() as u64);
    let at_once = round.sim.settings.at_once.map_or(at_once, |most| at_once.min(most.get()));
    let mut outcomes = stream::iter(tasks).buffer_unordered(at_once);
    while let Some(outcome) = outcomes.next().await {
        round.sim.log.note(outcome);
        progress.inc(1);
    }
}

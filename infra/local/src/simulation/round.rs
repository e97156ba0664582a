//! One round: new players play, their deadlines pass, and everything is checked.

use std::{cell::RefCell, time::Duration};

use chrono::TimeDelta;
use futures::{FutureExt, StreamExt, future::LocalBoxFuture, stream};
use tokio::time::{Instant, sleep};

use super::{
    Simulation,
    api::Player,
    inbox, memory,
    report::{Checked, is_final, require},
    squares, sudoku, tour,
};
use crate::host::{Fault, Usage};

/// Less than the time between two sweeps.
const STREAM_PATIENCE: Duration = Duration::from_secs(50);
/// Looks at something before a violation is believed, since an index may lag.
const LOOKS: u32 = 6;
const CHECKS_AT_ONCE: usize = 8;

/// A script or a check.
pub type Task<'a> = LocalBoxFuture<'a, Checked>;

pub struct Round<'a> {
    pub sim: &'a Simulation,
    /// Makes the ids that the operator chooses differ from those of every other round and run.
    pub tag: String,
    /// The players who play all three games.
    pub crowd: Vec<Player>,
    pub sudoku: sudoku::Record,
    pub squares: squares::Record,
    pub memory: memory::Record,
    pub inbox: inbox::Expected,
    everyone: RefCell<Vec<Player>>,
    meter_at_start: Option<Usage>,
}

impl<'a> Round<'a> {
    pub async fn gather(sim: &'a Simulation) -> Checked<Self> {
        let mut round = Self {
            sim,
            tag: String::new(),
            crowd: Vec::new(),
            sudoku: sudoku::Record::default(),
            squares: squares::Record::default(),
            memory: memory::Record::default(),
            inbox: inbox::Expected::default(),
            everyone: RefCell::default(),
            meter_at_start: sim.meter().await,
        };
        for _ in 0..sim.settings.players.max(4) {
            let player = round.newcomer().await?;
            round.crowd.push(player);
        }
        round.tag = format!("sim-{}", round.crowd[0].uid);
        Ok(round)
    }

    pub async fn run(&self) -> Checked {
        // Moving the clock would end the matches under way, so it stands until all are over.
        let scripts = [sudoku::scripts, squares::scripts, memory::scripts, tour::scripts];
        self.together("playing", scripts.iter().flat_map(|all| all(self)).collect()).await;

        self.together("claiming", vec![sudoku::claim_absences(self).boxed_local()]).await;
        let mut payday = squares::adjustments(self);
        payday.push(squares::await_settlement(self).boxed_local());
        self.together("paying", payday).await;
        self.together("timing out", vec![self.see_deadlines_out().boxed_local()]).await;

        // What players should have follows from the games, and what they were told from both.
        let games = [sudoku::match_checks, squares::board_checks, memory::checks];
        self.check("checking games", games.iter().flat_map(|all| all(self)).collect()).await;
        let players = [sudoku::player_checks, squares::wallet_checks, tour::checks];
        self.check("checking players", players.iter().flat_map(|all| all(self)).collect()).await;
        self.check("checking inboxes", vec![inbox::check(self).boxed_local()]).await;

        let dead = self.metered(|usage| usage.dead_letters).await;
        require!(Progress, dead == 0, "{dead} records or events went to a dead-letter queue");
        Ok(())
    }

    async fn see_deadlines_out(&self) -> Checked {
        let (clock, log) = (&self.sim.clock, &self.sim.log);
        log.note(sudoku::await_endings(self).await);
        log.note(squares::dispute(self).await);
        if !clock.is_movable() {
            log.admit("lapsed turns and expired lobbies and puzzles, which need a test clock");
            return Ok(());
        }
        log.note(memory::let_turns_lapse(self).await);
        clock.pass(TimeDelta::days(8)).await
    }

    /// Signs in a guest whose matches, wallet and inbox will be checked.
    pub async fn newcomer(&self) -> Checked<Player> {
        let name = format!("Simulated {}", self.everyone.borrow().len() + 1);
        let player = self.sim.anonymous.guest(&name).await?;
        self.everyone.borrow_mut().push(player.clone());
        Ok(player)
    }

    pub fn everyone(&self) -> Vec<Player> {
        self.everyone.borrow().clone()
    }

    /// Shows that a stream's trigger works: `cause` must have its `effect` twice in a row, faster
    /// than two sweeps could bring it about. Where records may be dropped, the work may be left to
    /// the sweep, and nothing is shown.
    pub async fn show_stream<T>(
        &self,
        what: &'static str,
        cause: impl AsyncFn(u32) -> Checked<T>,
        effect: impl AsyncFn(&T) -> Checked,
    ) -> Checked {
        let mut first_cause = None;
        for time in 1..=2 {
            let caused = cause(time).await?;
            let since = *first_cause.get_or_insert_with(Instant::now);
            if self.sim.is_lossy {
                continue;
            }
            let mut outcome = effect(&caused).await;
            while !is_final(&outcome) && since.elapsed() < STREAM_PATIENCE {
                sleep(Duration::from_millis(250)).await;
                outcome = effect(&caused).await;
            }
            outcome?;
            self.sim.log.count(what, 1);
        }
        Ok(())
    }

    /// How many stream records the host has dropped in this round.
    pub async fn dropped_records(&self) -> u64 {
        let dropped = |usage: &Usage| usage.faults_by_kind.get(&Fault::DroppedRecord).copied();
        self.metered(|usage| dropped(usage).unwrap_or(0)).await
    }

    /// A host that restarts counts from zero again.
    async fn metered(&self, count: impl Fn(&Usage) -> u64) -> u64 {
        let now = self.sim.meter().await.as_ref().map_or(0, &count);
        now.checked_sub(self.meter_at_start.as_ref().map_or(0, count)).unwrap_or(now)
    }

    async fn together(&self, stage: &'static str, tasks: Vec<Task<'_>>) {
        self.carry_out(stage, usize::MAX, tasks).await;
    }

    async fn check(&self, stage: &'static str, tasks: Vec<Task<'_>>) {
        self.carry_out(stage, CHECKS_AT_ONCE, tasks).await;
    }

    async fn carry_out(&self, stage: &'static str, at_once: usize, tasks: Vec<Task<'_>>) {
        let progress = &self.sim.settings.progress;
        progress.set_prefix(stage);
        progress.set_position(0);
        progress.set_length(tasks.len() as u64);
        let mut outcomes = stream::iter(tasks).buffer_unordered(at_once);
        while let Some(outcome) = outcomes.next().await {
            self.sim.log.note(outcome);
            progress.inc(1);
        }
    }
}

/// A check that fails only if it keeps failing.
pub fn lasting<'a>(check: impl AsyncFn() -> Checked + 'a) -> Task<'a> {
    Box::pin(async move {
        for look in 1..LOOKS {
            let outcome = check().await;
            if is_final(&outcome) {
                return outcome;
            }
            sleep(Duration::from_millis(100) * look).await;
        }
        check().await
    })
}

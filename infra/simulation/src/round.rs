//! One round's players and records, which its scripts and checks share.

use std::{cell::RefCell, time::Duration};

use futures::future::LocalBoxFuture;
use parlor_host::Losses;
use tokio::time::{Instant, sleep};

use super::{
    api::Player,
    record::{inbox, memory::Played, office::Office, play, squares, sudoku},
    report::{Checked, is_final},
    run::Simulation,
};

/// Less than the time between two sweeps.
const STREAM_PATIENCE: Duration = Duration::from_secs(50);
/// Looks at something before a violation is believed, since an index may lag.
const LOOKS: u32 = 6;

/// A script or a check.
pub(crate) type Task<'a> = LocalBoxFuture<'a, Checked>;

pub(crate) struct Round<'a> {
    pub sim: &'a Simulation,
    /// Makes the ids that the operator chooses differ from those of every other round and run.
    pub tag: String,
    /// The players who play every game.
    pub crowd: Vec<Player>,
    pub sudoku: sudoku::Record,
    pub squares: squares::Record,
    pub couples: RefCell<Vec<Played>>,
    pub play: play::Record,
    pub offices: RefCell<Vec<Office>>,
    pub inbox: inbox::Expected,
    everyone: RefCell<Vec<Player>>,
    losses_at_start: Losses,
}

impl<'a> Round<'a> {
    pub(crate) async fn start(sim: &'a Simulation) -> Checked<Self> {
        let mut round = Self {
            sim,
            tag: String::new(),
            crowd: Vec::new(),
            sudoku: sudoku::Record::default(),
            squares: squares::Record::default(),
            couples: RefCell::default(),
            play: play::Record::default(),
            offices: RefCell::default(),
            inbox: inbox::Expected::default(),
            everyone: RefCell::default(),
            losses_at_start: sim.losses().await,
        };
        for _ in 0..sim.settings.players.max(4) {
            let player = round.newcomer().await?;
            round.crowd.push(player);
        }
        round.tag = format!("sim-{}", round.crowd[0].uid);
        Ok(round)
    }

    /// Signs in a guest whose matches, wallet and inbox will be checked.
    pub(crate) async fn newcomer(&self) -> Checked<Player> {
        let name = format!("Simulated {}", self.everyone.borrow().len() + 1);
        let player = self.sim.anonymous.guest(&name).await?;
        self.everyone.borrow_mut().push(player.clone());
        Ok(player)
    }

    pub(crate) fn everyone(&self) -> Vec<Player> {
        self.everyone.borrow().clone()
    }

    /// Shows that a stream's trigger works: `cause` must have its `effect` twice in a row, faster
    /// than two sweeps could bring it about. Where records may be dropped, the work may be left to
    /// the sweep, and nothing is shown.
    pub(crate) async fn show_stream<T>(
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

    /// What the host has failed to deliver in this round, across any restarts.
    pub(crate) async fn losses(&self) -> Losses {
        let (now, before) = (self.sim.losses().await, self.losses_at_start);
        Losses {
            dropped_records: now.dropped_records.saturating_sub(before.dropped_records),
            dead_letters: now.dead_letters.saturating_sub(before.dead_letters),
        }
    }
}

/// A check that fails only if it keeps failing.
pub(crate) fn eventually<'a>(check: impl AsyncFn() -> Checked + 'a) -> Task<'a> {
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

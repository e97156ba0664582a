//! Plays every game at once through the public API, keeps its own record of what was
//! acknowledged, and then holds the server to it. docs/guarantees.md lists what is checked.
//!
//! What ought to have happened is worked out here from the rules as they are written, and not with
//! `parlor_rules`, so that a mistake there cannot vouch for itself.

mod annulments;
mod api;
mod clock;
pub mod demo;
mod elo;
mod inbox;
mod memory;
mod moderation;
mod nagging;
mod offices;
mod other_routes;
mod play;
mod push;
mod record;
mod reminders;
mod report;
mod round;
mod routes;
mod run;
mod search;
mod settings;
mod squares;
mod stages;
mod strategy;
mod sudoku;
mod views;

use std::num::NonZeroUsize;

use anyhow::Result;
pub use report::{Promise, Report, Violation};
pub use settings::Settings;

use self::{round::Round, run::Run};
use parlor_tools::client::Client;

/// A simulation against one Parlor.
pub struct Simulation {
    run: Run,
}

impl Simulation {
    /// Reads the API's routes, and finds out whether the host has a test clock and faults.
    pub async fn connect(operator: &Client, settings: Settings) -> Result<Self> {
        Ok(Self { run: Run::connect(operator, settings).await? })
    }

    /// Runs no more than this many scripts or checks together, for a server that a crowd would slow
    /// past the games' deadlines. Every check is still made, but fewer requests race.
    pub fn limit_to(&mut self, at_once: NonZeroUsize) {
        self.run.at_once = at_once;
    }

    /// Plays one round with new players, lets its deadlines pass, and checks it.
    pub async fn play_round(&self) {
        let outcome = async { stages::play(&Round::start(&self.run).await?).await };
        self.run.log.note(Box::pin(outcome).await);
    }

    /// How many requests have been answered, not counting retries.
    pub fn operations(&self) -> u64 {
        self.run.log.report.borrow().operations
    }

    /// What was done and found.
    pub fn finish(self) -> Report {
        let mut report = self.run.log.report.take();
        self.run.log.routes.add_to(&mut report);
        report
    }
}

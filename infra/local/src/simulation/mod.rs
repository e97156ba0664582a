//! Plays all three games at once through the public API, keeps its own record of what was
//! acknowledged, and then holds the server to it. docs/guarantees.md lists what is checked.
//!
//! What ought to have happened is worked out here from the rules as they are written, and not with
//! `parlor_rules`, so that a mistake there cannot vouch for itself.

mod api;
mod clock;
mod inbox;
mod memory;
mod report;
mod round;
mod routes;
mod squares;
pub(crate) mod strategy;
mod sudoku;
mod tour;
pub(crate) mod views;

use std::{cell::RefCell, rc::Rc};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use rand::{SeedableRng, rngs::StdRng};
pub use report::{Promise, Report, Violation};

use self::{
    api::{Api, Log},
    clock::Clock,
    round::Round,
    routes::Routes,
};
use crate::{client::Client, host::Usage};

/// What to play.
#[derive(Clone)]
pub struct Settings {
    /// Decides what the players do. How their requests interleave is up to the machine.
    pub seed: u64,
    /// How many players of each round play all three games. About a dozen more have one part each.
    pub players: usize,
    /// Waits for deadlines even if the host has a test clock.
    pub real_time: bool,
    /// An unused ID token of an issuer that the stack trusts. Without one, linking is only refused.
    pub id_token: Option<String>,
    /// Shows how far a round has got.
    pub progress: ProgressBar,
}

impl Default for Settings {
    fn default() -> Self {
        let progress = ProgressBar::hidden();
        Self { seed: 1, players: 6, real_time: false, id_token: None, progress }
    }
}

/// A simulation against one Parlor.
pub struct Simulation {
    settings: Settings,
    rng: RefCell<StdRng>,
    log: Rc<Log>,
    anonymous: Api,
    operator: Api,
    clock: Clock,
    /// Whether the host injects faults, and so may lose stream records.
    is_lossy: bool,
}

impl Simulation {
    /// Reads the API's routes, and finds out whether the host has a test clock and faults.
    pub async fn connect(operator: &Client, settings: Settings) -> Result<Self> {
        let (url, patient) = (operator.url(), operator.retrying());
        let document = patient.get("/openapi.json").await.result();
        let routes = Routes::new(&document.with_context(|| format!("{url} is not a Parlor"))?)?;
        let admitted = patient.get("/api/admin/users/nobody").await;
        anyhow::ensure!(
            !matches!(admitted.status, 401 | 403),
            "the token is not an operator's for {url}: {} `parlor token --operator` makes one",
            admitted.message()
        );

        let log = Rc::new(Log::new(routes, settings.progress.clone()));
        let anonymous = Api::new(Client::new(url)?, &log);
        Ok(Self {
            rng: RefCell::new(StdRng::seed_from_u64(settings.seed)),
            operator: Api::new(operator.clone(), &log),
            clock: Clock::find(&anonymous, settings.real_time).await?,
            is_lossy: has_faults(&patient).await,
            anonymous,
            log,
            settings,
        })
    }

    /// Plays one round with new players, lets its deadlines pass, and checks it.
    pub async fn play_round(&self) {
        let outcome = async { Round::gather(self).await?.run().await };
        self.log.note(Box::pin(outcome).await);
    }

    /// How many requests have been answered, not counting retries.
    pub fn operations(&self) -> u64 {
        self.log.report.borrow().operations
    }

    /// What was done and found.
    pub fn finish(self) -> Report {
        let mut report = self.log.report.take();
        self.log.routes.add_to(&mut report);
        report
    }

    /// A generator for one script, so that its choices do not depend on how scripts interleave.
    fn rng(&self) -> StdRng {
        StdRng::from_rng(&mut *self.rng.borrow_mut())
    }

    /// The local host's meter. A deployed stack has none.
    async fn meter(&self) -> Option<Usage> {
        self.anonymous.get("/_local/meter").await.ok()
    }
}

/// A quarter of all invocations get a skewed clock, so a few dozen requests bring a fault to light.
async fn has_faults(client: &Client) -> bool {
    for _ in 0..3 {
        let meter = client.get("/_local/meter").await;
        if meter.status != 200 || meter.body["faults"] != 0 {
            return meter.status == 200;
        }
        futures::future::join_all((0..20).map(|_| client.get("/health"))).await;
    }
    false
}

//! What lasts from one round to the next: the callers, the clock and the log.

use std::{cell::RefCell, num::NonZeroUsize, rc::Rc};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use parlor_host::{Losses, MeterReading};
use parlor_tools::client::{Client, Method};
use rand::{SeedableRng, rngs::StdRng};
use serde_json::Value;

use super::{
    api::{Api, Log},
    clock::Clock,
    report::{Checked, Report},
    routes::Routes,
    views::{
        Page,
        play::{GAMES, Game},
    },
};

/// What to play.
#[derive(Clone)]
pub struct Settings {
    /// Decides what the players do. How their requests interleave is up to the machine.
    pub seed: u64,
    /// How many players of each round play every game. About thirty more have one part each.
    pub players: usize,
    /// The most scripts or checks that run together, for a server that a crowd would slow past the
    /// games' deadlines. Every check is still made, but fewer requests race.
    pub at_once: Option<NonZeroUsize>,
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
        Self { seed: 1, players: 6, at_once: None, real_time: false, id_token: None, progress }
    }
}

/// A simulation against one Parlor.
pub struct Simulation {
    pub(crate) settings: Settings,
    rng: RefCell<StdRng>,
    pub(crate) log: Rc<Log>,
    pub(crate) anonymous: Api,
    pub(crate) operator: Api,
    pub(crate) clock: Clock,
    /// Whether the host injects faults, and so may lose stream records.
    pub(crate) is_lossy: bool,
    /// Whether Four in a Row, Goofspiel and Spades are all switched on.
    pub(crate) has_play_games: bool,
}

impl Simulation {
    /// Reads the API's routes, and finds out whether the host has a test clock and faults.
    pub async fn connect(operator: &Client, settings: Settings) -> Result<Self> {
        let url = operator.url();
        let retrying = operator.retrying();
        let document = retrying.get("/openapi.json").await.result();
        let routes = Routes::new(&document.with_context(|| format!("{url} is not a Parlor"))?)?;
        let admitted = retrying.get("/api/admin/users/nobody").await;
        anyhow::ensure!(
            !matches!(admitted.status, 401 | 403),
            "the token is not an operator's for {url}: {} `parlor token --operator` makes one",
            admitted.message()
        );

        let log = Rc::new(Log::new(routes, settings.progress.clone()));
        let anonymous = Api::new(Client::new(url)?, &log);
        let has_play_games = has_play_games(&anonymous).await?;
        if !has_play_games {
            log.routes.excuse("play");
            log.note_limit("Four in a Row, Goofspiel and Spades, which are not all switched on");
        }
        Ok(Self {
            rng: RefCell::new(StdRng::seed_from_u64(settings.seed)),
            operator: Api::new(operator.clone(), &log),
            clock: Clock::find(&anonymous, settings.real_time).await?,
            is_lossy: has_faults(&retrying).await,
            has_play_games,
            anonymous,
            log,
            settings,
        })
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
    pub(crate) fn rng(&self) -> StdRng {
        StdRng::from_rng(&mut *self.rng.borrow_mut())
    }

    /// What the local host has failed to deliver. A deployed stack has no meter.
    pub(crate) async fn losses(&self) -> Losses {
        let meter = self.anonymous.get::<MeterReading>("/_local/meter").await;
        meter.map(|meter| meter.losses).unwrap_or_default()
    }
}

async fn has_play_games(api: &Api) -> Checked<bool> {
    let answer = api.send(Method::GET, "/api/play", Value::Null).await?;
    if answer.status() == 404 {
        return Ok(false);
    }
    let offered = answer.read::<Page<Game>>()?.items;
    Ok(GAMES.iter().all(|id| offered.iter().any(|it| it.game == *id)))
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

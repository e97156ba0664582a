//! What lasts from one round to the next: the callers, the clock and the log.

use std::{cell::RefCell, num::NonZeroUsize, rc::Rc};

use anyhow::{Context, Result};
use parlor_host::{Fault, Losses, MeterReading};
use parlor_tools::client::{Client, Method};
use rand::{SeedableRng, rngs::StdRng};
use serde_json::Value;

use super::{
    api::{Api, Log},
    clock::Clock,
    report::Checked,
    routes::Routes,
    settings::Settings,
    views::{
        Page,
        play::{FOUR_IN_A_ROW, GOOFSPIEL, Game},
    },
};

pub(crate) struct Run {
    pub settings: Settings,
    rng: RefCell<StdRng>,
    pub log: Rc<Log>,
    pub anonymous: Api,
    pub operator: Api,
    pub clock: Clock,
    /// Whether the host injects faults, and so may lose stream records.
    pub is_lossy: bool,
    /// Whether Four in a Row and Goofspiel are both switched on.
    pub has_play_games: bool,
    /// The most scripts or checks that run together.
    pub at_once: NonZeroUsize,
}

impl Run {
    pub(crate) async fn connect(operator: &Client, settings: Settings) -> Result<Self> {
        let (url, retrying) = (operator.url(), operator.retrying());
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
            log.note_limit("Four in a Row and Goofspiel, which are not both switched on");
        }
        Ok(Self {
            rng: RefCell::new(StdRng::seed_from_u64(settings.seed)),
            operator: Api::new(operator.clone(), &log),
            clock: Clock::find(&anonymous, settings.real_time).await?,
            is_lossy: has_faults(&retrying).await,
            has_play_games,
            at_once: NonZeroUsize::MAX,
            anonymous,
            log,
            settings,
        })
    }

    /// A generator for one script, so that its choices do not depend on how scripts interleave.
    pub(crate) fn rng(&self) -> StdRng {
        StdRng::from_rng(&mut *self.rng.borrow_mut())
    }

    /// What the local host has failed to deliver. A deployed stack has no meter.
    pub(crate) async fn losses(&self) -> Losses {
        let Ok(MeterReading { usage, losses, .. }) = self.anonymous.get("/_local/meter").await
        else {
            return Losses::default();
        };
        let dropped_records = usage.faults_by_kind.get(&Fault::DroppedRecord).copied().unwrap_or(0);
        losses.unwrap_or(Losses { dropped_records, dead_letters: usage.dead_letters })
    }
}

async fn has_play_games(api: &Api) -> Checked<bool> {
    let answer = api.send(Method::GET, "/api/play", Value::Null).await?;
    if answer.status() == 404 {
        return Ok(false);
    }
    let offered = answer.read::<Page<Game>>()?.items;
    Ok([FOUR_IN_A_ROW, GOOFSPIEL].iter().all(|id| offered.iter().any(|it| it.game == *id)))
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

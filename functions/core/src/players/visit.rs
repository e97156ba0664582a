//! Noting who was here today, with one write a player a day.
//!
//! Signing in and refreshing a token note the visit, and the token says so. Any other request needs
//! to look only if its token is from another day or another issuer, and then once an instance.

use std::{
    collections::HashSet,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use chrono::{NaiveDate, TimeDelta};
use parlor_platform::{
    Context, Result,
    store::{Key, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use serde::{Deserialize, Serialize};

use crate::{area::Counted, fingerprint::fingerprint, tables};

const REMEMBERED_VISITS: usize = 5_000;
/// The commit loop keeps two of these seconds back.
const TIME_TO_NOTE: Duration = Duration::from_secs(3);
/// Long after it has been added to its day's figures.
const KEPT_FOR: TimeDelta = TimeDelta::days(14);

/// A player's first request of a day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DailyVisit {
    /// A hash of the uid and the day, so that it names nobody.
    id: String,
    at: Time,
    is_new_player: bool,
}

impl DailyVisit {
    pub(super) fn new(uid: &PlayerId, at: Time, is_new_player: bool) -> Self {
        Self { id: fingerprint(&format!("{} {uid}", at.date_naive())), at, is_new_player }
    }

    /// Stages it, unless the player has been here today.
    pub(super) async fn save(&self, tx: &Tx) -> Result<()> {
        tx.load::<Self>(self.key()).await?.map_or_else(|| tx.put(self), |_| Ok(()))
    }
}

impl Record for DailyVisit {
    const TABLE: Table = tables::PLAYERS;
    const KIND: &'static str = "visit";

    fn key(&self) -> Key {
        Key::new(format!("visit#{}", self.id), "visit")
    }

    fn lookup_key(&self) -> Option<Key> {
        self.place()
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.at + KEPT_FOR)
    }
}

impl Counted for DailyVisit {
    const FIGURES: &'static [&'static str] = &["activePlayers", "newPlayers"];

    fn counts(&self) -> Option<(Time, Vec<i64>)> {
        Some((self.at, vec![1, self.is_new_player.into()]))
    }
}

/// The ids of the visits that this instance knows to be stored.
#[derive(Default)]
struct Noted(Mutex<HashSet<String>>);

/// Notes that the player is here, and returns the day. A statistic is not worth failing their
/// request for, so a failure gives `None`, and their next request tries again.
pub(super) async fn note_visit(ctx: &Context, uid: &PlayerId) -> Option<NaiveDate> {
    let (visit, noted) = (DailyVisit::new(uid, ctx.now(), false), ctx.cached(Noted::default));
    let noted = || noted.0.lock().unwrap_or_else(PoisonError::into_inner);
    if !noted().contains(&visit.id) {
        let brief = ctx.with_timeout(ctx.time_left().min(TIME_TO_NOTE));
        let saved = brief.commit(async |tx| visit.save(&tx).await).await;
        saved.inspect_err(|error| tracing::warn!(%error, "a visit was not counted")).ok()?;
        let mut noted = noted();
        if noted.len() >= REMEMBERED_VISITS {
            noted.clear();
        }
        noted.insert(visit.id);
    }
    Some(visit.at.date_naive())
}
